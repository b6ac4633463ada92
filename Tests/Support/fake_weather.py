"""Open-Meteo and OpenWeatherMap, quirks included, answering with the weather of fake_towns."""

import unicodedata
from datetime import datetime, time, timedelta, timezone
from zoneinfo import ZoneInfo

from fake_towns import COUNTRIES, TOWNS, daylight, town_at, weather
from standin import Reply

NOW = "2026-03-14T12:00:00Z"
REFUSED_KEY = "a-key-that-is-refused"

SEARCH, FORECAST = "/v1/search", "/v1/forecast"
OWM_SEARCH, OWM_POSTCODE = "/geo/1.0/direct", "/geo/1.0/zip"
OWM_CURRENT, OWM_FORECAST = "/data/2.5/weather", "/data/2.5/forecast"

HOUR = timedelta(hours=1)
DAILY = {
    "weather_code": ("weather_code", max),
    "temperature_2m_min": ("temperature_2m", min),
    "temperature_2m_max": ("temperature_2m", max),
    "precipitation_sum": ("precipitation", lambda values: round(sum(values), 1)),
    "precipitation_probability_max": ("precipitation_probability", max),
}
UNITS = {
    "weather_code": "wmo code", "is_day": "", "temperature_2m": "°C", "apparent_temperature": "°C",
    "relative_humidity_2m": "%", "wind_speed_10m": "km/h", "wind_direction_10m": "°",
    "precipitation": "mm", "precipitation_probability": "%",
}  # fmt: skip
OWM_IDS = {
    0: 800, 1: 801, 2: 802, 3: 804, 45: 741, 51: 300, 53: 301, 61: 500, 63: 501, 66: 511, 71: 600,
    73: 601, 80: 520, 81: 521, 95: 211,
}  # fmt: skip
OWM_STATES = {"TX": "Texas", "MI": "Michigan", "MO": "Missouri", "IL": "Illinois", "KS": "Kansas"}


def plain(text):
    letters = unicodedata.normalize("NFD", text.lower().replace("ø", "o"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def unix(instant):
    return int(instant.timestamp())


class FakeWeather:
    """Set `now` (ISO 8601, or None for the real clock) to match the server's `--now`.

    `towns` may be replaced, and `adjust(local_time)` may return variables to override.
    """

    def __init__(self, routes):
        self.now = NOW
        self.towns = list(TOWNS)
        self.adjust = lambda local: {}
        routes[SEARCH] = self.search
        routes[FORECAST] = self.forecast
        routes[OWM_SEARCH] = self._with_key(self.owm_search)
        routes[OWM_POSTCODE] = self._with_key(self.owm_postcode)
        routes[OWM_CURRENT] = self._with_key(self.owm_current)
        routes[OWM_FORECAST] = self._with_key(self.owm_forecast)

    def _now(self):
        if self.now is None:
            return datetime.now(timezone.utc)
        return datetime.fromisoformat(self.now.replace("Z", "+00:00")).astimezone(timezone.utc)

    def _weather(self, town, instant):
        return weather(town, instant) | self.adjust(instant.astimezone(ZoneInfo(town.zone)))

    # Open-Meteo

    def search(self, request):
        """Matches by prefix, in no useful order, and translations only in the language asked."""
        if request.query.get("apikey") == REFUSED_KEY:
            return Reply({"error": True, "reason": "The supplied API key is invalid."}, 400)
        typed, language = plain(request.query["name"]), request.query.get("language", "en")

        def fits(town):
            names = map(plain, [town.name, town.names.get(language, town.name), *town.postcodes])
            named = any(n == typed or len(typed) > 2 and n.startswith(typed) for n in names)
            return named and request.query.get("countryCode") in (None, town.country_code)

        def result(town):
            fields = {
                "id": self.towns.index(town) + 1,
                "name": town.names.get(language, town.name),
                "latitude": town.latitude,
                "longitude": town.longitude,
                "feature_code": town.kind,
                "country_code": town.country_code,
                "timezone": town.zone,
                "population": town.population,
                "postcodes": town.postcodes,
                "country": COUNTRIES.get(town.country_code),
                "admin1": town.region,
            }
            return {name: value for name, value in fields.items() if value}

        towns = list(filter(fits, self.towns))[: int(request.query.get("count", 10))]
        return ({"results": list(map(result, towns))} if towns else {}) | {"generationtime_ms": 0.5}

    def forecast(self, request):
        query = request.query
        if query.get("apikey") == REFUSED_KEY:
            return Reply({"error": True, "reason": "The supplied API key is invalid."}, 400)
        columns = (query[name].split(",") for name in ["latitude", "longitude", "timezone"])
        answers = [
            self._forecast(town_at(float(latitude), float(longitude)), zone, query)
            for latitude, longitude, zone in zip(*columns, strict=True)
        ]
        for index, answer in enumerate(answers[1:], 1):
            answer["location_id"] = index
        return answers if len(answers) > 1 else answers[0]

    def _forecast(self, town, zone, query):
        """The offset of the moment is used for all 16 days, as the real service does."""
        zone = town.zone if zone == "auto" else zone
        now = self._now()
        fixed = timezone(now.astimezone(ZoneInfo(zone)).utcoffset())
        midnight = datetime.combine(now.astimezone(fixed).date(), time(), fixed)
        times = [midnight + n * HOUR for n in range(24 * int(query.get("forecast_days", 7)))]
        hours = [self._weather(town, instant) for instant in times]
        quarter = now.replace(minute=now.minute // 15 * 15, second=0, microsecond=0)
        time_format = query.get("timeformat", "iso8601")

        def stamp(instant, pattern="%Y-%m-%dT%H:%M"):
            is_unix = time_format == "unixtime"
            return unix(instant) if is_unix else instant.astimezone(fixed).strftime(pattern)

        def daily(name, start):
            if name in DAILY:
                variable, combine = DAILY[name]
                values = [hour[variable] for hour in hours[start : start + 24]]
                return None if None in values else combine(values)
            noon, half = daylight(town, times[start].date())
            if half in (0 * HOUR, 12 * HOUR):
                return stamp(times[start] + (2 * half if name == "sunset" else 0 * HOUR))
            return stamp(noon + half if name == "sunset" else noon - half)

        def units(block):
            names = query[block].split(",")
            variables = {name: DAILY[name][0] if name in DAILY else name for name in names}
            return {"time": time_format} | {
                n: UNITS.get(v, time_format) for n, v in variables.items()
            }

        current, starts = self._weather(town, quarter), range(0, len(times), 24)
        return {
            "latitude": round(town.latitude * 16) / 16,
            "longitude": round(town.longitude * 16) / 16,
            "generationtime_ms": 0.5,
            "utc_offset_seconds": int(fixed.utcoffset(None).total_seconds()),
            "timezone": zone,
            "current_units": units("current"),
            "current": {"time": stamp(quarter), "interval": 900}
            | {name: current[name] for name in query["current"].split(",")},
            "hourly_units": units("hourly"),
            "hourly": {"time": list(map(stamp, times))}
            | {name: [hour[name] for hour in hours] for name in query["hourly"].split(",")},
            "daily_units": units("daily"),
            "daily": {"time": [stamp(times[start], "%Y-%m-%d") for start in starts]}
            | {
                name: [daily(name, start) for start in starts] for name in query["daily"].split(",")
            },
        }

    # OpenWeatherMap

    @staticmethod
    def _with_key(answer):
        refusal = Reply({"cod": 401, "message": "Invalid API key."}, 401)
        return lambda request: (
            refusal if request.query.get("appid") in (None, REFUSED_KEY) else answer(request.query)
        )

    @staticmethod
    def _owm_place(town):
        """It puts each town's centre about three kilometres from where Open-Meteo does."""
        position = {"lat": round(town.latitude + 0.02, 4), "lon": round(town.longitude + 0.02, 4)}
        return {"name": town.name, **position, "country": town.country_code}

    def owm_search(self, query):
        name, *area = query["q"].split(",")
        towns = [
            town
            for town in sorted(self.towns, key=lambda town: -town.population)
            if plain(name) in map(plain, [town.name, *town.names.values()])
            and area[-1:] in ([], [town.country_code])
            and (len(area) < 2 or OWM_STATES.get(area[0]) == town.region)
        ]
        return [
            self._owm_place(town)
            | ({"local_names": {"en": town.name} | town.names} if town.names else {})
            | ({"state": town.region} if town.region else {})
            for town in towns[: min(5, int(query["limit"]))]
        ]

    def owm_postcode(self, query):
        code, _, country = query["zip"].partition(",")
        for town in self.towns:
            if code in town.postcodes and town.country_code == (country or "US"):
                return {"zip": code} | self._owm_place(town)
        return Reply({"cod": "404", "message": "not found"}, 404)

    def _owm_reading(self, town, instant, hours, query):
        values = self._weather(town, instant)
        zero = 0 if query.get("units") == "metric" else 273.15
        temperature, code = values["temperature_2m"] + zero, values["weather_code"]
        reading = {
            "dt": unix(instant),
            "main": {
                "temp": temperature,
                "feels_like": values["apparent_temperature"] + zero,
                "temp_min": round(temperature - 2, 2),
                "temp_max": round(temperature + 2, 2),
                "humidity": values["relative_humidity_2m"],
            },
            "weather": [{"id": OWM_IDS[code], "icon": "01d" if values["is_day"] else "01n"}],
            "wind": {
                "speed": round(values["wind_speed_10m"] / 3.6, 2),
                "deg": values["wind_direction_10m"],
            },
        }
        if values["precipitation"]:
            amount = {f"{hours}h": round(values["precipitation"] * hours, 2)}
            reading["snow" if code in (71, 73) else "rain"] = amount
        if hours > 1:
            reading["pop"] = values["precipitation_probability"] / 100
            reading["sys"] = {"pod": "d" if values["is_day"] else "n"}
        return reading

    def _owm_city(self, town):
        local = self._now().astimezone(ZoneInfo(town.zone))
        noon, half = daylight(town, local.date())
        is_polar = half in (0 * HOUR, 12 * HOUR)
        return {
            "name": f"{town.name} Old Town",
            "timezone": int(local.utcoffset().total_seconds()),
            "sunrise": 0 if is_polar else unix(noon - half),
            "sunset": 0 if is_polar else unix(noon + half),
        }

    def owm_current(self, query):
        town = town_at(float(query["lat"]), float(query["lon"]))
        city = self._owm_city(town)
        sun = {name: city.pop(name) for name in ["sunrise", "sunset"]}
        return self._owm_reading(town, self._now(), 1, query) | city | {"sys": sun, "cod": 200}

    def owm_forecast(self, query):
        town = town_at(float(query["lat"]), float(query["lon"]))
        now = self._now()
        last = now.replace(hour=now.hour // 3 * 3, minute=0, second=0, microsecond=0)
        slots = [self._owm_reading(town, last + 3 * n * HOUR, 3, query) for n in range(1, 41)]
        return {"cod": "200", "message": 0, "cnt": 40, "list": slots, "city": self._owm_city(town)}
