"""The Weather view, a city's page and the status bar."""

from fake_alerts import METALERTS
from fake_weather import AIR, FORECAST, MET_FORECAST
from playwright.sync_api import expect
from standin import Reply


def glance(forecast):
    current = forecast["current"]
    return f"{int(current['temperature'] + 0.5)}{forecast['units']['temperature']}"


def test_managing_cities_and_reading_their_weather(open_editor, almanac, services):
    editor = open_editor()
    page = editor.page
    editor.cities.get_by_role("button", name="Add a city", exact=True).click()
    editor.answer("Add a City", "Nowhere at all")
    editor.alert('No place was found for "Nowhere at all".')
    editor.close_alerts()
    editor.answer("Add a City", "Paris")
    expect(editor.choices.first).to_contain_text("France")
    editor.choices.filter(has_text="Texas").click()

    editor.wait_for_page("Paris")
    expect(editor.status).to_contain_text("Paris")
    paris = almanac.call("forecast")
    current = paris["current"]
    assert paris["city"]["region"] == "Texas"
    expect(editor.status).to_contain_text(glance(paris))
    expect(page.locator(".temperature")).to_have_text(glance(paris))
    expect(page.locator(".condition")).to_have_text(current["description"])
    expect(page.locator("time")).to_have_text(current["timeText"])
    expect(page.locator(".sky")).to_have_attribute("data-background", current["background"])
    expect(page.locator(".chart .degrees")).to_have_count(8)
    expect(page.locator(".days th")).to_have_text([day["dateText"] for day in paris["days"]])
    expect(page.locator("footer a").first).to_have_text(paris["attribution"]["text"])
    expect(page.locator(".stale")).to_have_count(0)
    clear_sky = page.locator(".sky").evaluate("sky => getComputedStyle(sky).backgroundImage")

    editor.button("Show in °F").click()
    fahrenheit = glance(almanac.call("forecast", units="imperial"))
    expect(page.locator(".temperature")).to_have_text(fahrenheit)
    expect(editor.status).to_contain_text(fahrenheit)

    editor.run("Almanac: Add a City…")
    editor.answer("Add a City", "London, UK")
    editor.wait_for_page("London")
    expect(page.locator(".sky")).to_have_attribute("data-background", "rain-day")
    expect(page.locator(".sky")).not_to_have_css("background-image", clear_sky)

    services.routes[FORECAST] = services.routes[MET_FORECAST] = Reply("down", 503)
    editor.button("Refresh").click()
    expect(page.locator(".stale")).to_contain_text("Out of date: fetched Mar 14, 2026")
    expect(editor.row(editor.cities, "London")).to_contain_text("days old")

    editor.status.click()
    editor.wait_for_page("Paris")
    editor.run("Almanac: Remove City")
    editor.choose("Paris")
    expect(editor.labels(editor.cities)).to_have_text(["London"])
    expect(editor.status).to_contain_text("London")
    expect(editor.tabs).to_have_count(0)
    editor.press_in_alert("Removed Paris.", "Undo")
    expect(editor.labels(editor.cities)).to_have_text(["Paris", "London"])

    almanac.call("addCity", name="Tokyo")
    editor.show_city("Tokyo")
    expect(editor.button("Try Again")).to_be_visible()
    expect(page.locator(".waiting")).to_contain_text("Open-Meteo")

    # With the views shut, it is the status bar that starts the server.
    editor.run("View: Show Explorer")
    expect(editor.cities).to_be_hidden()
    editor.reload()
    expect(editor.status).to_contain_text("Paris")


def test_warnings_extras_and_preferences(open_editor, almanac, services):
    for name in ["Tokyo", "Detroit", "Longyearbyen"]:
        almanac.call("addCity", name=name)
    services.routes[METALERTS] = Reply("down", 404)
    editor = open_editor()
    page = editor.page

    # A warning shows for any city, and not only the first.
    expect(editor.warning).to_have_text("Detroit: Ice Storm Warning")
    assert services.calls(AIR) == [], "only the city on show uses up the quota for its air"
    editor.warning.click()
    editor.wait_for_page("Detroit")
    warning = page.locator("main > :first-child .warning")
    expect(warning).to_contain_text("severe · from Sat 5:00 AM until Sat 7:00 PM")
    warning.locator("summary").press("Enter")
    expect(warning.get_by_text("Stay at home.")).to_be_visible()

    expect(page.locator("#air")).to_contain_text("US index 54")
    detroit = almanac.call("forecast", city="Detroit", include=["details", "minutes"])
    today = detroit["days"][0]
    expect(page.locator("#rain .value")).to_have_text(detroit["minutes"]["summary"])
    expect(page.locator("#rain rect")).to_have_count(8)
    expect(page.locator("#uv")).to_contain_text(f"Up to {round(today['uvIndex'])} today")
    expect(page.locator("#sun .value")).to_have_text(f"{today['sunrise'][12:16]} AM")
    expect(page.locator("#moon .value")).to_have_text("Waning crescent")

    for quantity, unit in [("Wind", "kn"), ("Temperature", "fahrenheit")]:
        editor.button("Units…").click()
        editor.choose(quantity)
        editor.choose(unit)
    expect(page.locator(".now dl")).to_contain_text(" kn")
    editor.button("Show in °C").click()
    expect(page.locator(".temperature")).to_contain_text("°C")
    editor.button("Date Format…").click()
    expect(editor.choices.filter(has_text="y-MM-dd")).to_contain_text("2026-03-14 21:00")
    editor.choose("Another pattern…")
    editor.answer("Date Pattern", "EEEE 'at' HH:mm")
    expect(page.locator("time")).to_have_text("Saturday at 08:00")

    editor.button("Rename…").click()
    editor.answer("Rename City", "Home")
    editor.wait_for_page("Home")
    editor.run("Almanac: Move City Up")
    editor.choose("Home")
    expect(editor.status).to_contain_text("Home")
    editor.row(editor.cities, "Longyearbyen").drag_to(editor.row(editor.cities, "Home"))
    expect(editor.labels(editor.cities)).to_have_text(["Longyearbyen", "Home", "Tokyo"])

    # Neither of these may pass for "no warnings".
    editor.show_city("Longyearbyen")
    expect(page.locator(".warnings")).to_contain_text("Warnings could not be checked.")
    editor.show_city("Tokyo")
    expect(page.locator(".coverage")).to_have_text("Almanac has no warning service for this place.")
