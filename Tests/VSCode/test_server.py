"""Finding, starting and restarting the server, and giving it keys."""

import json
import os
import signal

from fake_weather import OWM_CURRENT, REFUSED_KEY
from playwright.sync_api import expect


def test_a_missing_program_is_explained_and_a_workspace_cannot_name_one(
    open_editor, almanac, program, workspace
):
    almanac.call("addBook", title="Emma")
    elsewhere = program.path.rename(workspace / "almanac-elsewhere")
    (workspace / ".vscode").mkdir()
    settings = {"almanac.server.path": str(elsewhere), "almanac.server.arguments": ["--wrong"]}
    (workspace / ".vscode/settings.json").write_text(json.dumps(settings))
    # Left to itself, the editor would search the PATH of whoever runs the tests.
    editor = open_editor(PATH=str(program.path.parent))

    editor.alert('there is no program named "almanac" on your PATH')
    assert program.process_ids == []
    editor.library.get_by_role("button", name="Locate Program…").click()
    editor.choose_file("Locate the almanac Program", elsewhere.name)
    expect(editor.labels(editor.library)).to_have_text(["Emma"])


def test_a_server_that_fails_or_crashes(open_editor, start, program, data_dir):
    data_dir.mkdir()
    (data_dir / "almanac.db").write_text("Not a database. " * 100)
    editor = open_editor()
    expect(editor.alert("Almanac could not start.")).to_contain_text("almanac.db")
    assert len(program.process_ids) == 1

    data_dir.rename(data_dir.with_name("damaged"))
    almanac = start()
    almanac.call("addBook", title="Emma")
    editor.library.get_by_role("button", name="Try Again").click()
    editor.show_book("Emma")

    os.kill(program.process_ids[-1], signal.SIGKILL)
    almanac.call("addBook", title="Walden")
    expect(editor.labels(editor.library)).to_have_text(["Emma", "Walden"])
    editor.button("Favourite").click()
    expect(editor.button("Favourite")).to_have_attribute("aria-pressed", "true")
    assert len(program.process_ids) == 3

    # This one answers the first request and then dies, every time.
    program.path.write_text("""#!/bin/sh\nread -r _\necho '{"id": 1, "result": {}}'\nexit 9\n""")
    os.kill(program.process_ids[-1], signal.SIGKILL)
    editor.alert("Almanac keeps stopping. Exit status 9.")
    expect(editor.library.get_by_role("button", name="Try Again")).to_be_visible()


def test_keys_are_kept_in_secret_storage(open_editor, almanac, services, tmp_path):
    almanac.call("addCity", name="Madrid")
    editor = open_editor()
    editor.show_city("Madrid")
    attribution = editor.page.locator("footer a").first
    expect(attribution).to_contain_text("Open-Meteo")

    def enter(key):
        editor.choose("OpenWeatherMap")
        editor.wait_for_box("OpenWeatherMap API Key")
        expect(editor.input).to_have_attribute("type", "password")
        editor.answer("OpenWeatherMap API Key", key)

    editor.run("Almanac: Set an API Key…")
    enter(REFUSED_KEY)
    expect(editor.page.locator(".waiting")).to_contain_text("OPENWEATHER_API_KEY")

    key = "a-key-for-this-test"
    editor.run("Almanac: Set an API Key…")
    enter(key)
    expect(attribution).to_contain_text("OpenWeather")
    assert services.calls(OWM_CURRENT)[-1].query["appid"] == key
    written = [*(tmp_path / "profile").rglob("*.json"), *(tmp_path / "profile").rglob("*.log")]
    assert any(file.name == "settings.json" for file in written)
    assert [file for file in written if key.encode() in file.read_bytes()] == []

    editor.run("Almanac: Set an API Key…")
    expect(editor.choices.first).to_contain_text("key saved")
    enter("")
    expect(attribution).to_contain_text("Open-Meteo")
