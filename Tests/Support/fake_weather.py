"""The forecast services, quirks included, answering with the weather of fake_towns."""

import unicodedata
from datetime import datetime, time, timedelta, timezone
from email.utils import format_datetime
from zoneinfo import ZoneInfo

from fake_towns import COUNTRIES, TOWNS, daylight, town_at, weather
from standin import Reply

NOW = "2026-03-14T12:00:00Z"
REFUSED_KEY = "a-key-that-is-refused"

SEARCH, FORECAST = "/v1/search", "/v1/forecast"
OWM_SEARCH, OWM_POSTCODE = "/geo/1.0/direct", "/geo/1.0/zip"
OWM_CURRENT, OWM_FORECAST = "/data/2.5/weather", "/data/2.5/forecast"
MET_FORECAST, AIR = "/weatherapi/locationforecast/2.0/complete", "/v1/air-quality"

HOUR = timedelta(hours=1)
DAILY = {
    "weather_code": ("weather_code", max),
    "temperature_2m_min": ("temperature_2m", min),
    "temperature_2m_max": ("temperature_2m", max),
    "precipitation_sum": ("precipitation", lambda values: round(sum(values), 1)),
    "precipitation_probability_max": ("precipitation_probability", max),
    "snowfall_sum": ("snowfall", lambda values: round(sum(values), 2)),
}
UNITS = {
    "weather_code": "wmo code", "is_day": "", "temperature_2m": "°C", "apparent_temperature": "°C",
    "relative_humidity_2m": "%", "wind_speed_10m": "km/h", "wind_direction_10m": "°",
    "precipitation": "mm", "precipitation_probability": "%", "wind_gusts_10m": "km/h",
    "pressure_msl": "hPa", "uv_index": "", "visibility": "m", "dew_point_2m": "°C",
    "cloud_cover": "%", "snowfall": "cm",
}  # fmt: skip
OWM_IDS = {
    0: 800, 1: 801, 2: 802, 3: 804, 45: 741, 51: 300, 53: 301, 61: 500, 63: 501, 66: 511, 71: 600,
    73: 601, 80: 520, 81: 521, 95: 211,
}  # fmt: skip
MET_SYMBOLS = {
    0: "clearsky_day", 1: "fair_day", 2: "partlycloudy_day", 3: "cloudy", 45: "fog",
    51: "lightrain", 53: "lightrain", 61: "lightrain", 63: "rain", 66: "sleet", 71: "lightsnow",
    73: "snow", 80: "lightrainshowers_day", 81: "rainshowers_day", 95: "rainandthunder",
}  # fmt: skip
OWM_STATES = {"TX": "Texas", "MI": "Michigan", "MO": "Missouri", "IL": "Illinois", "KS": "Kansas"}


def plain(text):
    letters = unicodedata.normalize("NFD", text.lower())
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
        routes[AIR] = self.air
        routes[MET_FORECAST] = self.met_forecast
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
            return any(n == typed or len(typed) > 2 and n.startswith(typed) for n in names)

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
        # As the real one does, after the count.
        towns = [t for t in towns if request.query.get("countryCode") in (None, t.country_code)]
        return ({"results": list(map(result, towns))} if towns else {}) | {"generationtime_ms": 0.5}

    def forecast(self, request):
        query = request.query
        if query.get("apikey") == REFUSED_KEY:
            return Reply({"error": True, "reason": "The supplied API key is invalid."}, 400)
        return self._each(query, self._quarters if "minutely_15" in query else self._forecast)

    def air(self, request):
        return self._each(request.query, self._air)

    @staticmethod
    def _each(query, answer):
        latitudes, longitudes = query["latitude"].split(","), query["longitude"].split(",")
        zones = query["timezone"].split(",") if "timezone" in query else ["GMT"] * len(latitudes)
        answers = [
            answer(town_at(float(latitude), float(longitude)), zone, query)
            for latitude, longitude, zone in zip(latitudes, longitudes, zones, strict=True)
        ]
        for index, answer in enumerate(answers[1:], 1):
            answer["location_id"] = index
        return answers if len(answers) > 1 else answers[0]

    def _quarters(self, town, _, query):
        """A quarter's sums are a fourth of the hourly ones at its start."""
        first = unix(self._now()) // 900 * 900
        ends = [first + 900 * n for n in range(int(query["forecast_minutely_15"]))]
        rows = [
            self._weather(town, datetime.fromtimestamp(end - 900, timezone.utc)) for end in ends
        ]
        sums = {
            name: [None if row[name] is None else row[name] / 4 for row in rows]
            for name in query["minutely_15"].split(",")
        }
        return {"utc_offset_seconds": 0, "minutely_15": {"time": ends} | sums}

    def _air(self, town, _, query):
        values = {"european_aqi": 32, "us_aqi": 54, "pm2_5": 11.4, "pm10": 17.9}
        pollen = 6.5 if town.zone.startswith("Europe/") else None
        current = {name: values.get(name, pollen) for name in query["current"].split(",")}
        time = unix(self._now()) // 3600 * 3600
        return {"utc_offset_seconds": 0, "current": {"time": time, "interval": 3600} | current}

    def _forecast(self, town, zone, query):
        """The offset of the moment is used for all the days, as the real service does."""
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

    # MET Norway

    def met_forecast(self, request):
        """A new forecast comes out on the hour, and a reply expires after half an hour."""
        if any(len(request.query[name].partition(".")[2]) > 4 for name in ["lat", "lon"]):
            return Reply("Too many decimals", 403)
        town = town_at(float(request.query["lat"]), float(request.query["lon"]))
        first = self._now().replace(minute=0, second=0, microsecond=0)
        headers = {
            "Expires": format_datetime(self._now() + HOUR / 2, usegmt=True),
            "Last-Modified": format_datetime(first, usegmt=True),
        }
        if request.headers.get("If-Modified-Since") == headers["Last-Modified"]:
            return Reply(b"", 304, headers)
        hours = [first + n * HOUR for n in range(9 * 24)]
        change = next(hour for hour in hours[54:] if hour.hour % 6 == 0)
        times = [hour for hour in hours if hour < change or hour.hour % 6 == 0]
        steps = [
            self._met_step(town, time, [1, 6] if time < change else [6] * (time < times[-1]))
            for time in times
        ]
        return Reply({"properties": {"timeseries": steps}}, headers=headers)

    def _met_step(self, town, instant, periods):
        now = self._weather(town, instant)
        details = {
            "air_temperature": now["temperature_2m"],
            "relative_humidity": now["relative_humidity_2m"],
            "wind_speed": round(now["wind_speed_10m"] / 3.6, 1),
            "wind_from_direction": now["wind_direction_10m"],
            "air_pressure_at_sea_level": now["pressure_msl"],
        }
        data = {"instant": {"details": details}}
        for length in periods:
            hours = [self._weather(town, instant + (n + 1) * HOUR) for n in range(length)]
            data[f"next_{length}_hours"] = {
                "summary": {"symbol_code": MET_SYMBOLS[now["weather_code"]]},
                "details": {"precipitation_amount": sum(hour["precipitation"] for hour in hours)},
            }
        return {"time": instant.strftime("%Y-%m-%dT%H:%M:%SZ"), "data": data}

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
