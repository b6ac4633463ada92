"""Real replies of both weather services, served as they came, give the right values."""

import json
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

import pytest
from fake_weather import FORECAST, OWM_CURRENT, OWM_FORECAST, OWM_SEARCH, SEARCH
from standin import Reply

KEY = {"OPENWEATHER_API_KEY": "a-key-for-tests"}
OWM = {"source": "openWeatherMap"}
WHOLE = {"hours": 999, "days": 99}


@pytest.fixture
def serve(corpus, services):
    """Answers a path with a recording, under its recorded status, and returns its JSON."""

    def serve(path, name):
        [file] = corpus.glob(f"recordings/open[mw]*/{name}-20??.json")
        index = json.loads((file.parent / "index.json").read_text())
        [status] = [entry["status"] for entry in index if entry["file"] == file.name]
        services.routes[path] = Reply(file.read_bytes(), status)
        return json.loads(file.read_bytes())

    return serve


def place(latitude, longitude, **more):
    return {"name": "Here", "latitude": latitude, "longitude": longitude} | more


def values(row, names):
    return [row[name] for name in names.split()]


def column(rows, name):
    return [row[name] for row in rows]


def utc(seconds):
    return datetime.fromtimestamp(seconds, timezone.utc)


@pytest.fixture
def open_meteo(start, serve):
    def forecast(name, now, **params):
        reply = serve(FORECAST, name)
        city = place(reply["latitude"], reply["longitude"])
        return reply, start("--now", now).call("forecast", city=city, **WHOLE, **params)

    return forecast


def test_toronto_across_a_clock_change(open_meteo):
    reply, forecast = open_meteo("forecast-toronto-dst", "2026-03-06T02:00:00Z", units="imperial")

    assert values(forecast["current"], "time temperature feelsLike windSpeed humidity icon") == [
        "2026-03-05T21:00:00-05:00", 32.6, 22.5, 13.2, None, "☁️",
    ]  # fmt: skip
    hours, hourly = forecast["hours"], {name: all[45:] for name, all in reply["hourly"].items()}
    instants = [datetime.fromisoformat(time + "-05:00") for time in hourly["time"]]
    zone = ZoneInfo("America/Toronto")
    assert column(hours, "time") == [instant.astimezone(zone).isoformat() for instant in instants]
    for ours, theirs in [
        ("temperature", "temperature_2m"), ("feelsLike", "apparent_temperature"),
        ("windSpeed", "wind_speed_10m"), ("windDirection", "wind_direction_10m"),
        ("precipitationChance", "precipitation_probability"),
    ]:  # fmt: skip
        assert column(hours, ours) == hourly[theirs]
    assert column(hours, "precipitation") == pytest.approx(hourly["precipitation"], abs=0.0051)
    assert hours[hourly["weather_code"].index(57)]["condition"] == "freezingRain"
    assert column(hours[3:27], "isDay") == [False] * 7 + [True] * 12 + [False] * 5

    days, daily = forecast["days"], {name: all[1:] for name, all in reply["daily"].items()}
    assert column(days, "date") == daily["time"]
    assert column(days, "low") == daily["temperature_2m_min"]
    assert column(days, "high") == daily["temperature_2m_max"]
    assert values(days[0], "precipitation precipitationChance") == [0.11, 69]
    assert days[0]["sunrise"] == "2026-03-05T06:46:00-05:00"
    assert days[3]["sunrise"] == f"2026-03-08T07:{daily['sunrise'][3][-2:]}:00-04:00"


def test_anchorage_in_imperial_units(open_meteo):
    _, forecast = open_meteo("forecast-anchorage-imperial", "2026-05-11T22:35:00Z")
    names = "time temperature feelsLike humidity windSpeed windDirection precipitation background"
    assert values(forecast["current"], names) == [
        "2026-05-11T14:30:00-08:00", 11.2, 6.9, 37, 12.9, 143, 0, "cloudy-day",
    ]  # fmt: skip
    assert [values(day, "sunrise sunset low condition") for day in forecast["days"]] == [
        ["2026-05-11T05:20:00-08:00", "2026-05-11T22:31:00-08:00", None, "unknown"]
    ]


def test_berlin_with_unix_times_and_the_older_names(open_meteo):
    reply, forecast = open_meteo("forecast-berlin-zone-unixtime", "2026-02-07T15:20:00Z")
    assert values(forecast["current"], "time temperature windSpeed windDirection background") == [
        "2026-02-07T16:15:00+01:00", 8.5, 4.7, 9, "partlyCloudy-day",
    ]  # fmt: skip
    for ours, theirs in [
        ("temperature", "temperature_2m"), ("windSpeed", "windspeed_10m"),
        ("windDirection", "winddirection_10m"), ("humidity", "relativehumidity_2m"),
    ]:  # fmt: skip
        assert column(forecast["hours"], ours) == reply["hourly"][theirs][17:]
    assert column(forecast["days"], "date") == [f"2026-02-{day:02}" for day in range(7, 14)]
    assert values(forecast["days"][0], "low high sunrise") == [
        4.7,
        9.5,
        "2026-02-07T07:32:58+01:00",
    ]


def test_darwin_in_a_half_hour_zone(open_meteo):
    _, forecast = open_meteo("forecast-darwin-halfhour", "2023-10-25T11:20:00Z", language="en-GB")
    assert values(forecast["current"], "time timeText temperature windSpeed icon") == [
        "2023-10-25T20:45:00+09:30", "20:45", 29, 12.2, "🌙",
    ]  # fmt: skip


def test_two_places_with_nulls_on_the_last_day(start, serve):
    replies = serve(FORECAST, "forecast-two-places-nulls")
    almanac = start("--now", "2026-10-19T02:00:00Z")
    for reply in replies:
        almanac.call("addCity", **place(reply["latitude"], reply["longitude"]))
    forecasts = column(
        almanac.call("forecastAll", units="imperial", **WHOLE)["forecasts"], "forecast"
    )

    for reply, forecast in zip(replies, forecasts, strict=True):
        assert column(forecast["days"], "date") == reply["daily"]["time"]
        assert column(forecast["days"], "low") == reply["daily"]["temperature_2m_min"]
        assert column(forecast["days"], "high") == reply["daily"]["temperature_2m_max"]
        assert values(forecast["current"], "temperature condition") == [None, "unknown"]
    assert None in [forecast["days"][15]["high"] for forecast in forecasts]
    assert column(forecasts[1]["days"][:2], "condition") == ["rain", "thunderstorm"]


def test_open_meteo_rejects_a_variable(almanac, serve, services):
    serve(FORECAST, "error-400-variable")
    error = almanac.error("forecast", city=place(45.46, 9.19))
    assert values(error, "kind status retryable") == ["service", 400, False]
    assert ("lksdfj" in error["message"], len(services.requests)) == (True, 1)


def test_five_londons(almanac, serve):
    serve(SEARCH, "geocode-london")
    added = almanac.call("addCity", name="London, UK")
    assert values(added["city"], "name region country latitude longitude timeZone") == [
        "London", "England", "United Kingdom", 51.50853, -0.12574, "Europe/London",
    ]  # fmt: skip
    assert column(added["alternatives"], "region") == ["Ontario", "Ohio", "Kentucky", "Arkansas"]
    assert almanac.call("addCity", name="london, ky")["city"]["region"] == "Kentucky"


def test_no_results_is_no_match(almanac, serve):
    serve(SEARCH, "geocode-london-uk-empty")
    assert almanac.error("addCity", name="London, UK")["kind"] == "noMatch"


def test_hits_under_other_names_are_no_namesakes(almanac, serve):
    serve(SEARCH, "geocode-newyork")
    added = almanac.call("addCity", name="New York, NY")
    assert values(added["city"], "name latitude") == ["New York", 40.71427]
    assert column(added["alternatives"], "countryCode") == ["GB", "JM"]
    assert almanac.call("addCity", name="New York, Lincolnshire")["city"]["countryCode"] == "GB"


def test_a_short_prefix(almanac, serve):
    serve(SEARCH, "geocode-prefix-new")
    names = column(almanac.call("searchCities", query="New")["places"], "name")
    assert names[:3] + names[-1:] == ["New York", "New Orleans", "New Delhi", "Lakefront Airport"]


def test_five_springfields(start, serve):
    reply = serve(OWM_SEARCH, "geo-springfield")
    almanac = start(**KEY)
    places = almanac.call("searchCities", query="Springfield, US")["places"]
    assert [values(each, "name region country latitude longitude") for each in places] == [
        ["Springfield", each["state"], "United States", each["lat"], each["lon"]] for each in reply
    ]
    city = almanac.call("addCity", name="Springfield, OR", language="ja")["city"]
    assert values(city, "name region") == ["スプリングフィールド", "Oregon"]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("chile-snow", ["2026-08-01T04:55:32-04:00", -1.4, 99, 15.6, 312, 1.4, "snow-night"]),
        ("london", ["2020-04-28T04:26:08+01:00", 9.4, 81, 20.5, 70, 0.5, "rain-night"]),
        ("newyork", ["2020-04-27T23:49:45-04:00", 6.7, 75, 7.6, None, 0, "cloudy-night"]),
    ],
)
def test_openweathermap_current_weather(start, serve, services, name, expected):
    reply = serve(OWM_CURRENT, f"weather-{name}")
    services.weather.now = expected[0]
    city = place(reply["coord"]["lat"], reply["coord"]["lon"])
    forecast = start("--now", expected[0], **KEY).call("forecast", city=city, **OWM)

    names = "time temperature humidity windSpeed windDirection precipitation background"
    assert values(forecast["current"], names) == expected
    assert datetime.fromisoformat(forecast["days"][0]["sunset"]) == utc(reply["sys"]["sunset"])


def test_openweathermap_words_are_never_used(start, serve):
    """This reply is in Fahrenheit and does not say so; Almanac only ever asks for metric."""
    serve(OWM_CURRENT, "weather-moscow-ru-imperial")
    forecast = start(**KEY).call("forecast", city=place(55.75, 37.62), **OWM)
    assert forecast["city"]["name"] == "Here"
    assert values(forecast["current"], "time description humidity windDirection") == [
        "2020-05-01T16:16:46+03:00", "Clear", 27, 90,
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("name", "zone", "zero"),
    [
        ("chile-snow", "America/Santiago", 0),
        ("london-kelvin", "Europe/London", 273.15),
        ("ishinomaki", "Asia/Tokyo", 0),
        ("kochi", "Asia/Kolkata", 0),
    ],
)
def test_openweathermap_slots(start, serve, services, name, zone, zero):
    reply = serve(OWM_FORECAST, f"forecast-{name}")
    slots, position = reply["list"], reply["city"]["coord"]
    services.weather.now = (utc(slots[0]["dt"]) - timedelta(minutes=5)).isoformat()
    city = place(position["lat"], position["lon"], timeZone=zone)
    almanac = start("--now", services.weather.now, **KEY)
    forecast = almanac.call("forecast", city=city, **OWM, **WHOLE)

    def close_to(value):
        return pytest.approx(value, abs=0.051)

    days = {}
    for slot, hour in zip(slots, forecast["hours"], strict=True):
        time, main = utc(slot["dt"]).astimezone(ZoneInfo(zone)), slot["main"]
        fallen = sum(slot.get(kind, {}).get("3h", 0) for kind in ["rain", "snow"])
        days.setdefault(str(time.date()), []).append((main["temp"] - zero, fallen))
        assert values(hour, "time isDay") == [time.isoformat(), slot["sys"]["pod"] == "d"]
        assert hour["temperature"] == close_to(main["temp"] - zero)
        assert hour["feelsLike"] == (close_to(main["feels_like"] - zero) if "pop" in slot else None)
        assert hour["humidity"] == min(100, main["humidity"])
        assert hour["windSpeed"] == close_to(slot["wind"]["speed"] * 3.6)
        assert hour["windDirection"] == pytest.approx(slot["wind"]["deg"], abs=0.5)
        assert hour["precipitation"] == close_to(fallen)
        assert hour["precipitationChance"] == (round(slot["pop"] * 100) if "pop" in slot else None)
        assert hour["condition"] != "unknown"

    assert column(forecast["days"], "date") == list(days)
    for day in forecast["days"][1:]:
        temperatures, amounts = zip(*days[day["date"]], strict=True)
        expected = [min(temperatures), max(temperatures), sum(amounts)]
        assert values(day, "low high precipitation") == close_to(expected)
        assert day["partial"] == (len(amounts) < 8)


def test_openweathermap_errors(start, serve):
    almanac, city = start(**KEY), place(51.5, -0.1)
    serve(OWM_SEARCH, "error-400-geo")
    assert values(almanac.error("addCity", name="Oslo", **OWM), "kind status") == ["service", 400]
    serve(OWM_CURRENT, "error-404-in-200")
    assert values(almanac.error("forecast", city=city, **OWM), "kind status") == ["service", 404]
    serve(OWM_CURRENT, "error-401")
    assert values(almanac.error("forecast", city=city), "kind status") == ["apiKey", 401]
