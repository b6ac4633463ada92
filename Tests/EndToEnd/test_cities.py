"""Finding the city that a person means, and keeping it."""

import shutil
from unittest.mock import ANY

import pytest
from fake_towns import Town
from fake_weather import NOW, OWM_POSTCODE, OWM_SEARCH, REFUSED_KEY, SEARCH
from standin import RESET, Reply

KEY = {"OPENWEATHER_API_KEY": "a-key-for-tests"}
CABIN = {"name": "Cabin", "latitude": 61.5, "longitude": 8.25}


def where(place):
    return place["region"], place["countryCode"]


@pytest.mark.parametrize("keys", [{}, KEY], ids=["openMeteo", "openWeatherMap"])
def test_names_as_people_type_them(start, keys):
    meant = {
        "Paris": ("Île-de-France", "FR"),
        "paris, tx": ("Texas", "US"),
        "  PARIS ,Texas, USA ": ("Texas", "US"),
        "paris texas": ("Texas", "US"),
        "Paris, Tenn.": ("Tennessee", "US"),
        "London, UK": ("England", "GB"),
        "London, England": ("England", "GB"),
        "london united kingdom": ("England", "GB"),
        "London, ON": ("Ontario", "CA"),
        "London, CA": ("Ontario", "CA"),
        "San Francisco, CA": ("California", "US"),
        "Detroit, Michigan": ("Michigan", "US"),
        "Bogota": ("Bogota D.C.", "CO"),
        "Bogota\u0301, D.C.": ("Bogota D.C.", "CO"),
        "Madrid, Colombia": ("Cundinamarca", "CO"),
        "Madrid, España": ("Madrid", "ES"),
        "München": ("Bavaria", "DE"),
        "東京": ("Tokyo", "JP"),
        "東京、日本": ("Tokyo", "JP"),
        "القاهرة": ("Cairo", "EG"),
        "Tromso": ("Troms", "NO"),
        "Singapore": (None, "SG"),
        "10001": ("New York", "US"),
        "75001": ("Île-de-France", "FR"),
    }
    almanac = start(**keys)
    assert {name: where(almanac.call("addCity", name=name)["city"]) for name in meant} == meant


def test_a_city_has_the_services_name_and_its_namesakes_are_offered(start, services):
    added = start("--now", NOW).call("addCity", name="paris, tx")

    assert added["city"] == {
        "label": None,
        "id": 1, "name": "Paris", "region": "Texas", "country": "United States",
        "countryCode": "US", "latitude": 33.661, "longitude": -95.556,
        "timeZone": "America/Chicago", "addedAt": NOW, "uid": ANY,
    }  # fmt: skip
    assert added["created"]
    assert [place["region"] for place in added["alternatives"]] == ["Île-de-France", "Tennessee"]
    assert [call.query["name"] for call in services.requests] == ["paris"]


def test_search_puts_towns_before_airports_and_saves_nothing(almanac):
    found = almanac.call("searchCities", query="Paris")

    assert [place["name"] for place in found["places"]] == ["Paris"] * 3 + ["Paris Orly Airport"]
    assert (found["source"], "GeoNames" in found["attribution"]["text"]) == ("openMeteo", True)
    assert almanac.call("searchCities", query="Paris", limit=2)["places"] == found["places"][:2]
    assert almanac.call("searchCities", query="Paris, US")["places"] == found["places"][1:3]
    assert almanac.call("searchCities", query="Xyzzy")["places"] == []
    assert almanac.call("listCities") == {"cities": []}


def test_a_whole_name_beats_a_bigger_city_that_starts_with_it(almanac, services):
    services.weather.towns = [
        Town("Bathinda", "Punjab", "IN", 30.2, 74.9, "Asia/Kolkata", 285_000),
        Town("Bath", "England", "GB", 51.4, -2.4, "Europe/London", 94_000),
    ]
    assert almanac.call("addCity", name="Bath")["city"]["name"] == "Bath"


def test_virginia_is_not_west_virginia(almanac, services):
    services.weather.towns = [
        Town("Bluefield", "West Virginia", "US", 37.27, -81.222, "America/New_York", 9_600),
        Town("Bluefield", "Virginia", "US", 37.253, -81.271, "America/New_York", 5_000),
    ]
    assert almanac.call("addCity", name="Bluefield, Virginia")["city"]["region"] == "Virginia"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Tromso", "Tromsø"), ("bodo", "Bodø"), ("Lodz", "Łódź"), ("Wroclaw", "Wrocław"),
        ("Giessen", "Gießen"), ("Diyarbakir", "Diyarbakır"), ("Aeroskobing", "Ærøskøbing"),
        ("Hafnarfjordur", "Hafnarfjörður"), ("Da Nang", "Đà Nẵng"), ("北京", "北京市"),
    ],
)  # fmt: skip
def test_a_name_that_the_geocoder_spells_otherwise(almanac, services, typed, name):
    services.weather.towns = [
        Town(typed, None, "CO", 1, -74, "America/Bogota"),
        Town(typed[:4] + "ville", None, "CO", 2, -74, "America/Bogota"),
        Town(name, None, "NO", 60, 10, "Europe/Oslo", population=50_000),
    ]
    assert almanac.call("addCity", name=typed)["city"]["name"] == name
    assert len(services.requests) <= 9


def test_fields_that_the_service_leaves_out(almanac, services):
    services.routes[SEARCH] = {
        "results": [{"name": "Greenwich", "latitude": 51.48, "timezone": "Mars/Olympus"}]
    }
    [place] = almanac.call("searchCities", query="Greenwich")["places"]
    assert place == dict.fromkeys(place) | {"name": "Greenwich", "latitude": 51.48, "longitude": 0}


def test_names_come_in_the_language_asked_for(start):
    for keys in [{}, KEY]:
        found = start(**keys).call("searchCities", query="Londres", language="es-MX")
        assert found["places"][0]["name"] == "Londres"
    assert found["places"][0]["country"] == "Reino Unido"


def test_region_and_country_narrow_a_name(almanac):
    assert where(almanac.call("addCity", name="London", countryCode="ca")["city"])[1] == "CA"
    assert where(almanac.call("addCity", name="London", region="Ohio")["city"])[1] == "US"


def test_an_unknown_place_says_what_there_is(almanac):
    assert almanac.error("addCity", name="Xyzzy")["kind"] == "noMatch"
    error = almanac.error("addCity", name="Paris, Narnia")
    assert (error["kind"], len(error["alternatives"])) == ("noMatch", 3)
    assert "Paris, Texas, United States" in error["message"]


@pytest.mark.parametrize(
    "answer",
    [Reply("", 503), Reply("", 404), RESET, "<html>", [], {"error": True}, {"results": [{}]}],
    ids=["503", "404", "reset", "page", "array", "other object", "empty result"],
)
def test_an_outage_never_reads_as_an_unknown_place(almanac, services, answer):
    services.routes[SEARCH] = answer
    assert almanac.error("addCity", name="Paris")["kind"] in ("network", "service")
    services.routes[SEARCH] = services.weather.search
    assert almanac.call("addCity", name="Paris")["created"]


def test_one_sources_miss_does_not_hide_the_others_outage(start, services):
    services.routes[OWM_SEARCH] = Reply("", 503)
    almanac = start(**KEY)
    assert almanac.error("addCity", name="Xyzzy")["service"] == "openWeatherMap"
    assert almanac.call("searchCities", query="Paris")["source"] == "openMeteo"


def test_an_old_miss_does_not_stand_in_during_an_outage(start):
    assert start("--now", NOW).error("addCity", name="Xyzzy")["kind"] == "noMatch"
    later = start("--now", "2026-03-14T13:00:00Z", "--offline")
    assert later.error("addCity", name="Xyzzy")["kind"] == "network"


@pytest.mark.parametrize("name", ["Madrid", "東京", "paris tx"])
def test_kept_answers_find_a_place_again(start, services, name):
    found = start("--now", NOW).call("searchCities", query=name)
    services.requests.clear()
    for flags in [
        ("--now", "2026-04-01T00:00:00Z"),
        ("--now", "2026-09-01T00:00:00Z", "--offline"),
    ]:
        assert start(*flags).call("searchCities", query=name.upper()) == found
    assert services.requests == []


def test_a_refused_key_is_reported_not_hidden(start, services):
    error = start(OPENWEATHER_API_KEY=REFUSED_KEY).error("addCity", name="Paris")
    assert (error["kind"], error["variable"]) == ("apiKey", "OPENWEATHER_API_KEY")
    assert services.calls(SEARCH) == []


def test_openweathermap_is_given_the_country_with_a_state(start, services):
    almanac = start(**KEY)
    city = almanac.call("addCity", name="Paris, Texas")["city"]
    assert [call.query["q"] for call in services.requests] == ["Paris,TX,US"]
    assert (city["country"], city["timeZone"]) == ("United States", None)


def test_openweathermap_finds_postcodes(start, services):
    almanac, source = start(**KEY), {"source": "openWeatherMap"}
    assert almanac.call("addCity", name="28001, Spain", **source)["city"]["name"] == "Madrid"
    assert almanac.error("addCity", name="99999", **source)["kind"] == "noMatch"
    services.routes[OWM_POSTCODE] = Reply("<html>", 404)
    assert almanac.error("addCity", name="10001", **source)["kind"] == "service"


def test_a_city_is_geocoded_once_ever(start, services, data_dir):
    first = start()
    added = first.call("addCity", name="paris, tx")
    first.close()
    shutil.rmtree(data_dir / "cache")

    assert start("--offline").call("addCity", name="Paris,TX") == added | {
        "created": False,
        "change": None,
    }
    start().call("forecast", city="Paris")
    assert len(services.calls(SEARCH)) == 1


def test_the_same_place_is_one_city(start):
    almanac = start(**KEY)
    city = almanac.call("addCity", name="München", source="openMeteo")["city"]
    renamed = city | {"name": "Monaco di Baviera"}
    for again in [{"name": "Munich"}, {"name": "Munich", "source": "openMeteo"}, city, renamed]:
        added = almanac.call("addCity", **again)
        assert (added["city"], added["created"]) == (city, False)


def test_neighbours_are_two_cities(almanac):
    for name in ["Kansas City, MO", "Kansas City, KS"]:
        assert almanac.call("addCity", name=name)["created"]
    for name, longitude in [("Miami", -80.194), ("Miami Beach", -80.13)]:
        assert almanac.call("addCity", name=name, latitude=25.78, longitude=longitude)["created"]


def test_places_and_cities_are_accepted_back_with_no_network(start):
    [place] = start().call("searchCities", query="Singapore")["places"]
    almanac = start("--offline")
    city = almanac.call("addCity", **place)["city"]
    assert city.items() >= place.items()

    assert almanac.call("removeCity", city=city) == {"city": city, "change": 2}
    assert almanac.call("addCity", **city)["city"]["id"] == city["id"] + 1
    assert almanac.call("removeCity", city=place)["city"]["name"] == "Singapore"


def test_bad_places_are_refused(almanac, services):
    for params, param in [
        (CABIN | {"latitude": 90.5}, "latitude"),
        (CABIN | {"longitude": -181}, "longitude"),
        (CABIN | {"longitude": None}, "longitude"),
        (CABIN | {"timeZone": "Europe/Madird"}, "timeZone"),
        (CABIN | {"countryCode": "Norway"}, "countryCode"),
        ({"name": "Oslo", "timeZone": "Europe/Oslo"}, "latitude"),
        ({"name": " , ?"}, "name"),
        ({"name": "x" * 201}, "name"),
        ({}, "name"),
    ]:
        error = almanac.error("addCity", **params)
        assert (error["kind"], error["param"]) == ("invalidParams", param)
    assert almanac.error("forecast", city=CABIN | {"latitude": 1e99})["param"] == "city.latitude"
    assert almanac.error("forecast", city=True)["param"] == "city"
    assert services.requests == []


def test_a_name_stays_text_in_the_url(almanac, services):
    name = "a&count=1#b/../c?d=%20+'\""
    assert almanac.error("addCity", name=name)["kind"] == "noMatch"
    assert services.requests[0].query == {"name": name, "count": "100", "language": "en"}


def test_saved_cities_answer_to_their_names(almanac):
    for name in ["Paris", "Paris, TX", "10001", "St. Louis", "Bogotá"]:
        almanac.call("addCity", name=name)
    almanac.call("addCity", **CABIN | {"name": "Cabin, upper"})

    error = almanac.error("removeCity", city="paris")
    assert (error["kind"], [city["id"] for city in error["cities"]]) == ("invalidParams", [1, 2])
    assert "Paris, Texas, United States (id 2)" in error["message"]
    names = ["Paris, France", "paris", "10001", "saint louis", "BOGOTA", "Cabin, upper"]
    assert [almanac.call("removeCity", city=n)["city"]["id"] for n in names] == [1, 2, 3, 4, 5, 6]
    almanac.call("addCity", name="London, Ohio")
    assert almanac.call("removeCity", city="london ohio")["city"]["region"] == "Ohio"
    for gone in ["Paris", 1, CABIN]:
        assert almanac.error("removeCity", city=gone)["kind"] == "notFound"


def test_requests_keep_their_order_while_lookups_overlap(almanac, services):
    gate = services.gate(SEARCH)
    for name in ["Madrid", "London", "madrid"]:
        almanac.send("addCity", name=name)
    almanac.send("addCity", **CABIN)
    listed = almanac.send("listCities")
    almanac.send("removeCity", city="Madrid")
    almanac.send("addCity", name="Madrid")
    relisted = almanac.send("listCities")
    gate.wait()
    almanac.call("getSettings")
    assert not almanac.is_answered(listed)
    gate.open()

    assert [c["name"] for c in almanac.result(listed)["cities"]] == ["Madrid", "London", "Cabin"]
    assert [c["name"] for c in almanac.result(relisted)["cities"]] == ["London", "Cabin", "Madrid"]
    assert len(services.calls(SEARCH)) == 2


def test_a_search_delays_nothing(almanac, services):
    gate = services.gate(SEARCH)
    almanac.send("searchCities", query="Paris")
    gate.wait()
    assert almanac.call("addCity", **CABIN)["created"]


def test_a_cancelled_addition_leaves_nothing(almanac, services):
    gate = services.gate(SEARCH)
    adding = almanac.send("addCity", name="Paris")
    gate.wait()
    almanac.cancel(adding)
    assert almanac.failure(adding)["kind"] == "cancelled"
    assert almanac.call("listCities") == {"cities": []}


def test_subscribers_hear_of_real_changes_only(almanac):
    almanac.call("subscribe", topics=["cities"])
    for name in ["Bogota", "Bogota", "Bogotá, Colombia"]:
        almanac.call("addCity", name=name)
    almanac.call("removeCity", city=1)
    assert almanac.notifications("changed") == [{"topic": "cities", "ids": [1]}] * 2
