"""What a person does in VS Code's window. Every step waits for what it needs to be on screen."""

import re

from playwright.sync_api import expect


def exactly(text):
    return re.compile(f"^{re.escape(text)}$".replace("/", r"\/"))


class Workbench:
    def __init__(self, window):
        self.window = window
        self.keyboard = window.keyboard
        self.box = window.locator(".quick-input-widget")
        self.input = self.box.locator(".quick-input-box input")
        self.choices = self.box.locator(".monaco-list-row")
        self.busy_bar = self.box.locator(".monaco-progress-container.active")
        self.library = self._pane("Library")
        self.cities = self._pane("Weather")
        self.status = window.locator('[id="almanac.almanac.weather"]')
        self.warning = window.locator('[id="almanac.almanac.warnings"]')
        self.sync = window.locator('[id="almanac.almanac.sync"]')
        self.tabs = window.locator(".tabs-container .tab")
        self.text_editor = window.locator(".editor-instance .monaco-editor")
        self._alerts = window.locator(".notifications-center")
        self._bell = window.locator('[id="status.notifications"]')
        self._icon = window.locator(".activitybar").get_by_role("tab", name="Almanac")

    @property
    def page(self):
        """The inside of the one webview that is on show."""
        outer = self.window.locator("iframe.webview:visible").first.content_frame
        return outer.frame_locator("#active-frame")

    def wait_until_ready(self):
        expect(self._icon).to_be_visible()

    def show_views(self):
        self._icon.click()
        expect(self.library).to_be_visible()

    def reload(self):
        self.window.reload()
        self.wait_until_ready()

    def reload_window(self):
        """Unlike the browser's reload, this one saves the open tabs first."""
        with self.window.expect_event("load"):
            self.run("Developer: Reload Window")
        self.wait_until_ready()

    def run(self, command):
        """Runs a command from the palette."""
        expect(self.box).to_be_hidden()
        self.window.locator(".command-center-center").click()
        self.input.fill(f">{command}")
        self.choose(command)

    def answer(self, title, text):
        """Types into the box with this title, and presses Enter."""
        self.wait_for_box(title)
        self.input.fill(text)
        self.input.press("Enter")

    def wait_for_box(self, title):
        expect(self.box.locator(".quick-input-title")).to_have_text(title)
        expect(self.input).to_be_visible()

    def choose(self, label):
        name = self.window.locator(".label-name", has_text=exactly(label))
        self.choices.filter(has=name).first.click()

    def choose_file(self, title, name):
        """A file of the workspace. Typing a path would race with the dialog's own completion."""
        self.wait_for_box(title)
        self.choose(name)

    def accept_file_name(self, title, path):
        self.wait_for_box(title)
        expect(self.input).to_have_value(str(path))
        expect(self.busy_bar).to_have_count(0)
        self.box.get_by_role("button", name="OK").click()

    def alert(self, text):
        """Waits for a notification in their list, since a toast may be gone before it is seen."""
        alert = self._alerts.locator(".notification-list-item", has_text=text).first
        closed = self.window.locator("body:not(:has(.notifications-center.visible))")
        # The list closes by itself each time that it becomes empty.
        for _ in range(10):
            expect(alert.or_(closed).locator("visible=true").first).to_be_visible()
            if alert.is_visible():
                return alert
            self._bell.click()
        raise AssertionError(f"no notification says {text!r}")

    def press_in_alert(self, text, button):
        alert = self.alert(text)
        alert.get_by_role("button", name=button, exact=True).click()
        expect(alert).to_be_hidden()
        self.close_alerts()

    def close_alerts(self):
        if self._alerts.is_visible():
            self._bell.click()

    def labels(self, view):
        return view.locator(".monaco-list-row .label-name")

    def row(self, view, label):
        name = self.window.locator(".label-name", has_text=exactly(label))
        return view.locator(".monaco-list-row").filter(has=name)

    def open_row(self, view, label):
        self.row(view, label).locator(".label-name").first.click()

    def show_book(self, title):
        self.open_row(self.library, title)
        self.wait_for_page(title)

    def show_city(self, name):
        self.open_row(self.cities, name)
        self.wait_for_page(name)

    def show_library(self):
        self.run("Almanac: Open Library")
        self.wait_for_tab("Library")
        expect(self.page.get_by_role("listbox", name="Books")).to_be_attached()

    def read(self, title):
        row = self.row(self.library, title)
        row.hover()
        row.get_by_role("button", name="Read", exact=True).click()

    def unfold(self, summary):
        self.page.locator("summary", has_text=summary).click()

    def confirm(self, button):
        self.window.get_by_role("dialog").get_by_role("button", name=button, exact=True).click()

    def close_tab(self):
        self.window.locator(".tab.active").get_by_role("button", name="Close").click()

    def wait_for_tab(self, title):
        expect(self.window.locator(".tab.active .label-name")).to_have_text(title)

    def wait_for_page(self, heading, tab=None):
        self.wait_for_tab(tab or heading)
        expect(self.page.locator("h1").first).to_have_text(heading, ignore_case=True)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def _pane(self, name):
        header = self.window.locator(f'.pane-header[aria-label^="{name} "]')
        return self.window.locator(".sidebar .pane").filter(has=header)
