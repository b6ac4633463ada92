"""Official warnings: who is asked, what is shown, and that silence never reads as safety."""

import pytest
from fake_alerts import BRIGHTSKY, ECCC, METALERTS, NWS, brightsky, eccc, metalerts, nws
from fake_weather import NOW, OWM_CURRENT
from standin import RESET, Reply

PATHS = {"Detroit": NWS, "Toronto": ECCC, "Munich": BRIGHTSKY, "Tromsø": METALERTS}


@pytest.fixture
def almanac(start):
    return start("--now", NOW)


def alerts(almanac, city, **params):
    return almanac.call("forecast", city=city, include=["alerts"], **params)["alerts"]


def ids(result):
    return [item["id"] for item in result["items"]]


def asked(services):
    return [call.path for call in services.requests if call.path in PATHS.values()]


def test_only_when_asked_for(almanac, services):
    forecast = almanac.call("forecast", city="Detroit")
    assert [forecast[name] for name in ["alerts", "air", "minutes"]] == [None] * 3
    assert asked(services) == []
    assert almanac.error("forecast", include=["warnings"])["param"] == "include[0]"


def test_a_warning_keeps_its_text_and_takes_the_citys_time(almanac, services):
    result = alerts(almanac, "Detroit", language="es")
    assert (result["coverage"], result["error"], result["fetchedAt"]) == ("covered", None, NOW)
    assert "National Weather Service" in result["attribution"]["text"]
    assert result["items"] == [
        {
            "id": "us-1", "event": "Ice Storm Warning", "headline": "Ice until this evening",
            "description": "* WHAT...Glaze on roads\nand lines.", "instruction": "Stay at home.",
            "consequences": None, "severity": "severe", "onset": "2026-03-14T05:00:00-04:00",
            "ends": "2026-03-14T19:00:00-04:00", "sender": "NWS Detroit",
        }
    ]  # fmt: skip
    assert services.calls(NWS)[0].query == {"point": "42.331,-83.046", "status": "actual"}


def test_each_country_has_its_service(almanac, services):
    for name in ["Madrid", *PATHS]:
        almanac.call("addCity", name=name)
    forecasts = almanac.call("forecastAll", include=["alerts"])["forecasts"]
    madrid, *others = [each["forecast"]["alerts"] for each in forecasts]
    assert (madrid["coverage"], madrid["items"], madrid["error"]) == ("notCovered", [], None)
    assert [ids(each) for each in others] == [["us-1"], ["ca-1"], ["de-1"], ["no-1"]]
    severities = [each["items"][0]["severity"] for each in others]
    assert severities == ["severe", "severe", "minor", "moderate"]
    assert others[3]["items"][0]["headline"] == "Snow, Troms. "
    almanac.call("forecastAll", include=["alerts"])
    assert sorted(asked(services)) == sorted(PATHS.values())


@pytest.mark.parametrize(
    ("city", "language", "events"),
    [
        ("Toronto", "fr-CA", ["wind warning", "avertissement de vent"]),
        ("Munich", "de", ["fog", "NEBEL"]),
        ("Tromsø", "nb", ["Snow", "Snø"]),
    ],
)
def test_the_senders_own_language_or_english(almanac, city, language, events):
    results = [alerts(almanac, city, language=each) for each in ["pt", language]]
    assert [result["items"][0]["event"] for result in results] == events


def test_what_is_not_in_force_is_dropped(almanac, services):
    services.routes[NWS] = {
        "features": [
            nws(id="old"), nws(messageType="Update", references=[{"identifier": "old"}]),
            nws(id="test", status="Test"), nws(id="cancel", messageType="Cancel"),
            nws(id="over", ends=NOW), nws(id="expired", ends=None),
        ]
    }  # fmt: skip
    services.routes[ECCC] = {
        "features": [
            eccc(id="far_1", box=(-79.3, 43, -79, 44)), eccc(), eccc(id="ca-1_area-8"),
            eccc(id="over_1", status_en="ended"),
        ]
    }  # fmt: skip
    services.routes[BRIGHTSKY] = {
        "alerts": [
            brightsky(expires=None), brightsky(alert_id="test", status="test"),
            brightsky(alert_id="clear", response_type="allclear"),
        ]
    }  # fmt: skip
    services.routes[METALERTS] = {
        "features": [
            metalerts(),
            metalerts(id="a", status="Test"),
            metalerts(id="b", type="Cancel"),
        ]
    }
    found = [ids(alerts(almanac, city)) for city in PATHS]
    assert found == [["us-1"], ["ca-1"], ["de-1"], ["no-1"]]


def test_the_most_severe_comes_first(almanac, services):
    words = ["Minor", None, "Extreme", "Moderate"]
    services.routes[NWS] = {"features": [nws(id=str(word), severity=word) for word in words]}
    severities = [item["severity"] for item in alerts(almanac, "Detroit")["items"]]
    assert severities == ["extreme", "moderate", "minor", "unknown"]


FAILURES = {
    "overload": Reply("", 503),
    "reset": RESET,
    "wrong address": Reply({"detail": "Not Found"}, 404),
    "wrong parameter": Reply({"detail": "Invalid parameter"}, 400),
    "no list": {"type": "FeatureCollection"},
    "nameless warning": {"features": [{"properties": {}}], "alerts": [{}]},
}


@pytest.mark.parametrize("answer", FAILURES.values(), ids=FAILURES)
def test_a_failure_is_unavailable_and_spoils_no_forecast(almanac, services, answer):
    for city, path in PATHS.items():
        services.routes[path] = answer
        almanac.call("addCity", name=city)
    for each in almanac.call("forecastAll", include=["alerts", "air"])["forecasts"]:
        forecast, result = each["forecast"], each["forecast"]["alerts"]
        assert (result["coverage"], result["items"]) == ("unavailable", [])
        assert result["error"]["code"] in (2001, 2002)
        assert (forecast["stale"], forecast["air"]["error"]) == (False, None)


def test_a_list_that_is_cut_short_is_unavailable(almanac, services):
    services.routes[ECCC] = {"features": [], "numberMatched": 1}
    assert alerts(almanac, "Toronto")["coverage"] == "unavailable"


def test_old_warnings_are_shown_until_they_end_but_not_as_the_whole_truth(almanac, start):
    alerts(almanac, "Detroit")
    for now, expected in [("2026-03-14T12:10:00Z", ["us-1"]), ("2026-03-14T23:00:00Z", [])]:
        result = alerts(start("--now", now, "--offline"), "Detroit")
        assert (result["coverage"], ids(result)) == ("unavailable", expected)
        assert (result["fetchedAt"], result["error"]["code"]) == (NOW, 2001)


def test_a_point_that_a_service_disowns_is_not_covered(almanac, services):
    services.routes[NWS] = Reply({"detail": "The point is out of bounds"}, 400)
    services.routes[BRIGHTSKY] = Reply({"detail": "This position is not covered"}, 404)
    for city in ["Detroit", "Munich"] * 2:
        assert alerts(almanac, city)["coverage"] == "notCovered"
    assert asked(services) == [NWS, BRIGHTSKY]


def test_the_country_of_bare_coordinates(almanac, start, services):
    assert ids(alerts(almanac, "42.33,-83.05")) == ["us-1"]
    assert alerts(almanac, "40.4,-3.7")["coverage"] == "notCovered"
    at_sea = {"name": "Buoy", "latitude": 60, "longitude": 2}
    unknown = alerts(almanac, at_sea)
    assert unknown["coverage"] == "unavailable"
    assert "countryCode" in unknown["error"]["message"]
    assert ids(alerts(almanac, at_sea | {"country": "Norway"})) == ["no-1"]

    services.routes[OWM_CURRENT] = lambda call: (
        services.weather.owm_current(call.query) | {"sys": {"country": "DE"}}
    )
    assert ids(alerts(start("--now", NOW, OPENWEATHER_API_KEY="a-key"), "48.1,11.6")) == ["de-1"]


def test_norways_warnings_are_not_asked_for_before_they_expire(almanac, services):
    expires = {"Expires": "Sat, 14 Mar 2026 12:20:00 GMT"}
    services.routes[METALERTS] = Reply({"features": [metalerts()]}, headers=expires)
    assert alerts(almanac, "Tromsø") == alerts(almanac, "Tromsø", refresh=True)
    assert asked(services) == [METALERTS]


def test_a_mirror_of_open_meteo_keeps_unmirrored_services_out(start):
    """Offline, so that no fault in this rule can reach the real hosts."""
    start("--now", NOW).call("forecast", city="Detroit")
    almanac = start("--now", NOW, "--offline", ALMANAC_NWS_URL="", ALMANAC_AIRQUALITY_URL="")
    forecast = almanac.call("forecast", city="Detroit", include=["alerts", "air"])
    assert forecast["alerts"]["coverage"] == "unavailable"
    assert "ALMANAC_NWS_URL" in forecast["alerts"]["error"]["message"]
    assert "ALMANAC_AIRQUALITY_URL" in forecast["air"]["error"]["message"]


def test_cancelling_does_not_wait_for_an_extra(almanac, services):
    gate = services.gate(NWS)
    id = almanac.send("forecast", city="Detroit", include=["alerts", "air", "minutes"])
    gate.wait()
    assert almanac.call("forecast", city="Detroit")["alerts"] is None
    almanac.cancel(id)
    assert almanac.failure(id)["kind"] == "cancelled"


def test_a_canadian_warning_outlasts_its_estimated_end(almanac, services):
    over, later = "2026-03-14T10:00:00Z", "2026-03-14T20:00:00Z"
    services.routes[ECCC] = {
        "features": [
            eccc(id="stands", event_end_datetime=over, expiration_datetime=later),
            eccc(id="expired", event_end_datetime=over, expiration_datetime=over),
            eccc(id="ended", event_end_datetime=over, expiration_datetime=later, status_en="ended"),
        ]
    }
    [item] = alerts(almanac, "Toronto")["items"]
    assert (item["id"], item["ends"]) == ("stands", "2026-03-14T16:00:00-04:00")


def test_a_reissued_warning_is_listed_once_and_no_other_is_lost(almanac, services):
    def issue(id, hour, event="Air Quality Alert", **more):
        return nws(id=id, sent=f"2026-03-14T{hour:02}:00:00Z", event=event, **more)

    def numbered(action, number):
        return {"VTEC": [f"/O.{action}.KDTX.FL.W.{number:04}.000000T0000Z-260314T2300Z/"]}

    tomorrow = {"onset": "2026-03-15T09:00:00Z", "ends": "2026-03-15T23:00:00Z"}
    expired = {"expiredReferences": ["w@nws.example,x,2026-03-13 w@nws.example,wind-1,2026-03-14"]}
    services.routes[NWS] = {
        "features": [
            issue("air-1", 1), issue("air-3", 3), issue("air-2", 2), issue("air-4", 1, **tomorrow),
            issue("smoke", 1, description="Smoke."), issue("wind-1", 1, "Wind Advisory"),
            issue("wind-2", 2, "High Wind Warning", parameters=expired),
            issue("river-1", 1, "Flood", description="3 ft", parameters=numbered("NEW", 7)),
            issue("river-2", 2, "Flood", description="4 ft", parameters=numbered("CON", 7)),
            issue("creek", 1, "Flood", description="4 ft", parameters=numbered("NEW", 8)),
        ]
    }  # fmt: skip
    kept = {"air-3", "air-4", "smoke", "wind-2", "river-2", "creek"}
    assert set(ids(alerts(almanac, "Detroit"))) == kept
