"""`almanac doctor`, against stand-ins that are well and that are not."""

import json
import shutil
import socket

import pytest
from fake_books import BOOKS_PATH
from fake_weather import FORECAST, REFUSED_KEY
from session import SERVICES
from standin import Reply

KEYS = {"GOOGLE_BOOKS_API_KEY": "a-secret-key", "OPENWEATHER_API_KEY": "another-secret"}


@pytest.fixture
def doctor(command):
    def doctor(*flags, status, **variables):
        report = json.loads(command("doctor", "--json", *flags, status=status, **variables).stdout)
        return {check["name"]: check for check in report["checks"]}

    return doctor


def having(status, checks):
    return [name for name, check in checks.items() if check["status"] == status]


def test_every_service_is_asked_and_nothing_is_made(doctor, data_dir):
    checks = doctor(status=0, **KEYS)
    assert having("ok", checks) == [name for name in checks if name != "Sync"]
    details = " ".join(check["detail"] for check in checks.values())
    assert [service for service in SERVICES if f"ALMANAC_{service}_URL" not in details] == []
    assert not data_dir.exists()


def test_saved_answers_hide_no_outage(doctor, command, services):
    command("add", "9780140449266")
    doctor(status=0)
    services.routes[BOOKS_PATH] = Reply("down", 503)
    services.routes[FORECAST] = "<html>Log in to the Wi-Fi</html>"
    checks = doctor(status=1)
    assert having("problem", checks) == ["Open Library", "Open-Meteo"]
    assert (
        "503" in checks["Open Library"]["detail"] and "web page" in checks["Open-Meteo"]["detail"]
    )
    assert "ALMANAC_OPENMETEO_URL" in checks["Open-Meteo"]["advice"]
    assert checks["Library"]["detail"] == "1 book, 0 notes, 0 cities"


def test_a_silent_service_holds_up_no_other(doctor):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        assert having("problem", doctor(status=1, ALMANAC_DNB_URL=url)) == ["DNB"]


def test_a_wrong_key_is_named(doctor):
    checks = doctor(status=1, OPENWEATHER_API_KEY=REFUSED_KEY)
    assert "OPENWEATHER_API_KEY" in checks["OpenWeatherMap"]["detail"]


def test_sources_that_are_not_in_use_are_not_asked(doctor, command, services):
    command("call", "updateSettings", "disabledSources=dnb")
    assert having("skipped", doctor(status=0)) == ["Sync", "Google Books", "DNB", "OpenWeatherMap"]
    assert services.calls("/sru/dnb") == []
    services.requests.clear()
    assert (len(having("skipped", doctor("--offline", status=0))), services.requests) == (18, [])


def test_a_recording_is_a_bug_report(doctor, services, tmp_path):
    recording = tmp_path / "report.jsonl"
    services.routes[BOOKS_PATH] = Reply("down", 503)
    seen = doctor("--record", recording, status=1, **KEYS)
    services.requests.clear()
    assert (doctor("--replay", recording, status=1), services.requests) == (seen, [])
    assert not any(key in recording.read_text() for key in KEYS.values())

    # As from the services themselves, which must know their samples.
    header, calls = recording.read_text().split("\n", 1)
    recording.write_text(json.dumps(json.loads(header) | {"mirrors": []}) + "\n" + calls)
    checks = doctor("--replay", recording, status=1)
    assert "did not find" in checks["DNB"]["detail"] and "--record" in checks["DNB"]["advice"]


def test_a_missing_program_names_its_package(doctor, tmp_path):
    checks = doctor("--offline", status=1, PATH=str(tmp_path))
    assert (
        having("problem", checks) == ["poppler"] and "poppler-utils" in checks["poppler"]["advice"]
    )


@pytest.mark.parametrize("offset", [0, 8192])
def test_damage_is_found_and_left_alone(doctor, command, data_dir, offset):
    command("add", "--title", "Emma")
    with (data_dir / "almanac.db").open("r+b") as file:
        file.seek(offset)
        file.write(b"\xff" * 8192)
    before = (data_dir / "almanac.db").read_bytes()
    assert having("problem", doctor(status=1)) == ["Library"]
    assert (data_dir / "almanac.db").read_bytes() == before


def test_a_file_in_place_of_the_folder(doctor, data_dir):
    shutil.copy(__file__, data_dir)
    assert "is a file" in doctor("--offline", status=1)["Data folder"]["detail"]
