"""`almanac weather` and `almanac city`, as a script or a status bar sees them."""

import json
import re

import pytest
from fake_alerts import NWS, nws
from fake_weather import FORECAST, NOW
from terminal import shown


def line(command, format, *words, **variables):
    return command("weather", "--format", format, *words, **variables).stdout.removesuffix("\n")


def test_cities_are_added_labelled_moved_and_removed(command):
    assert "almanac city add" in command("weather", status=1).stderr
    assert command("city", "add", "paris,", "tx").rows == [
        ["added", "1", "Paris, Texas, United States"]
    ]
    command("city", "add", "-33.87,151.21", "--label", "Away")
    command("city", "edit", "away", "--position", "1")
    assert [row[:2] for row in command("city").rows] == [["2", "Away"], ["1", ""]]
    assert [line(command, "{city}", *name) for name in ([], ["1"], ["28001"])] == [
        "Away",
        "Paris",
        "Madrid",
    ]
    command("city", "edit", "2", "--no-label")
    command("city", "remove", "paris")
    assert [row[:2] for row in command("city").rows] == [["2", ""]]
    assert [row[1] for row in command("city", "search", "springfield", "--limit", "1").rows] == [
        "Missouri"
    ]


def test_a_pipe_gets_a_line_for_each_reading(command):
    rows = command("weather", "Detroit", "--hours", "2", "--days", "1").rows
    assert [row[0] for row in rows if row[0] != "credit"] == [
        "city",
        "units",
        "warning",
        "now",
        "hour",
        "hour",
        "day",
    ]
    assert rows[2][:3] == ["warning", "severe", "Ice Storm Warning"]


def test_a_status_line_asks_only_for_what_it_shows(command, services):
    command("city", "add", "London")
    services.requests.clear()
    assert line(command, "line") == "🌧️ 14°C London"
    assert (
        line(command, "%{F#f00}{temperature} {low}/{high} {wind}, {}")
        == "%{F#f00}14°C 6°/15° ↘ 16 km/h, {}"
    )
    assert [request.path for request in services.requests] == [FORECAST]


def test_every_placeholder_has_a_value(command):
    names = set(re.findall(r"\{(\w+)\}", command("weather", "--help").stdout)) - {"stale"}
    assert len(names) > 15
    values = line(command, "|".join(f"{{{name}}}" for name in names), "Detroit").split("|")
    assert [name for name, value in zip(names, values, strict=True) if not value] == []


def test_an_old_reading_is_marked(command):
    line(command, "line", "London")
    later = ["London", "--offline", "--now", "2026-03-14T15:00:00Z"]
    assert line(command, "line", *later).endswith("°C London · 3 hours old (stale)")
    assert line(command, "{stale} {city}", *later) == "3 hours old (stale) London"
    assert "stale" in json.loads(line(command, "waybar", *later))["class"]
    later[-1] = "2026-04-02T15:00:00Z"
    assert line(command, "line", *later) == "?°C London · 19 days old (stale)"
    assert "now" not in [row[0] for row in command("weather", *later).rows]


def test_a_warning_a_calm_day_and_no_answer_all_look_different(command, services, tmp_path):
    outputs = []
    for number, reply in enumerate([{"features": [nws()]}, {"features": []}, {"junk": 1}]):
        services.routes[NWS] = reply
        folder = ["--data-dir", tmp_path / str(number)]
        command("city", "add", "Detroit", *folder)
        forms = [["--format", "line"], ["--format", "waybar"], [], ["--all"]]
        forms += [["--color"], ["--all", "--color"]]
        outputs.append([command("weather", *form, *folder).stdout for form in forms])
    assert all(len(set(form)) == 3 for form in zip(*outputs, strict=True))
    assert [each[0].split("Detroit")[1] for each in outputs] == [
        " ⚠ Ice Storm Warning\n", "\n", " (warnings not checked)\n",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("columns", "rows", "warnings", "more"),
    [
        (80, 24, 1, []),
        (80, 24, 4, []),
        (60, 16, 1, []),
        (40, 12, 1, []),
        (80, 24, 1, ["--days", "16"]),
    ],
)
def test_the_page_fits_the_screen(environment, services, columns, rows, warnings, more):
    advice = "Stay at home, and keep off the roads. " * 12
    services.routes[NWS] = {
        "features": [nws(id=str(n), event=f"Ice {n}", instruction=advice) for n in range(warnings)]
    }
    screen = shown(
        environment, "--now", NOW, "weather", "Detroit", *more, columns=columns, rows=rows
    )
    for words in ["Detroit", "-5°C", *(f"Ice {n}" for n in range(warnings))]:
        assert words in screen.text
    assert b"Open-Meteo.com" in screen.output


def test_beaufort_and_british_visibility(command):
    assert line(command, "{wind}", "London", "--wind-unit", "beaufort") == "↘ 3 Bft"
    units = json.loads(command("weather", "London", "--json", LANG="en_GB.UTF-8").stdout)["units"]
    assert (units["visibility"], units["temperature"]) == ("mi", "°C")


def test_waybar_gets_text_that_is_not_markup(command):
    command("city", "add", "Detroit", "--label", "<b>Mum & Dad")
    status = json.loads(line(command, "waybar"))
    assert (status["class"], status["alt"]) == (["snow", "warning"], "snow")
    assert status["text"].endswith("-5°C ⚠ Ice Storm Warning")
    assert (
        status["tooltip"].startswith("&lt;b&gt;Mum &amp; Dad (Detroit")
        and "Open-Meteo" in status["tooltip"]
    )


@pytest.mark.parametrize(
    ("format", "hint"), [("{temprature}", "'temperature'"), ("waybr", "waybar")]
)
def test_a_wrong_format_is_refused(command, format, hint):
    assert hint in command("weather", "London", "--format", format, status=2).stderr


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({}, "Rain 14°C ↘ 16 km/h 5:59 PM"),
        ({"LANG": "en_US.UTF-8"}, "Rain 57°F ↘ 10 mph 5:59 PM"),
        ({"LANG": "en_GB.UTF-8"}, "Rain 14°C ↘ 10 mph 17:59"),
        ({"LANG": "de_DE@euro"}, "Regen 14°C ↘ 16 km/h 17:59"),
        (
            {"LANG": "en_US", "LC_TIME": "de_DE", "LC_MEASUREMENT": "de_DE"},
            "Rain 14°C ↘ 16 km/h 17:59",
        ),
        ({"LANG": "de_DE", "LC_ALL": "C"}, "Rain 14°C ↘ 16 km/h 5:59 PM"),
        ({"LANG": "no such_locale!"}, "Rain 14°C ↘ 16 km/h 5:59 PM"),
    ],
)
def test_the_locale_chooses(command, variables, expected):
    shown = line(command, "{description} {temperature} {wind} {sunset}", "London", **variables)
    assert shown.replace("\u202f", " ") == expected


def test_a_setting_beats_the_locale_even_when_it_is_the_default(command):
    def shown(*flags):
        return line(command, "{description} {temperature}", "London", *flags, LANG="es_US")

    assert shown() == "Lluvia 57°F"
    command("call", "updateSettings", "units=metric", "language=en")
    assert (shown(), shown("--units", "imperial")) == ("Rain 14°C", "Rain 57°F")
    command("call", "updateSettings", "units:=null")
    assert json.loads(command("call", "getSettings").stdout)["chosen"] == ["language"]
    assert shown() == "Rain 57°F"


def test_one_citys_failure_spoils_no_other(command):
    command("city", "add", "London")
    command("weather")
    command("weather", "--all")
    command("city", "add", "Madrid")
    finished = command("weather", "--all", "--offline", status=1)
    assert ([row[0] for row in finished.rows], finished.stderr.startswith("almanac: Madrid: ")) == (
        ["London"],
        True,
    )
