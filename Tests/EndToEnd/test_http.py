"""The real libcurl path, against a service that misbehaves."""

import gzip
import json
import socket
import ssl
import subprocess

import pytest
from fake_books import BOOKS_PATH, MONTE_CRISTO, SICP, SOLITUDE
from standin import RESET, Reply, StandIn

ISBN = MONTE_CRISTO.isbn
BODY = json.dumps({f"ISBN:{ISBN}": {"title": "Served"}}).encode()
PAGE = "<!doctype html><title>Temporarily offline</title>"
TRUNCATED = Reply(BODY[:20], headers={"Content-Length": len(BODY)})


def title(almanac):
    return almanac.call("lookupISBN", isbn=ISBN)["book"]["title"]


def test_calls_identify_themselves_and_share_a_connection(almanac, services):
    almanac.call("lookupISBN", isbn=ISBN)
    almanac.call("lookupISBN", isbn=SICP.isbn)
    first, *_, second = services.requests
    version = almanac.call("serverInfo")["version"]
    assert first.headers["User-Agent"] == f"Almanac/{version} (tests@almanac.invalid)"
    assert first.query == {"bibkeys": f"ISBN:{ISBN}", "jscmd": "data", "format": "json"}
    assert first.client_port == second.client_port


def test_gzip_is_asked_for_and_read(almanac, services):
    services.routes[BOOKS_PATH] = Reply(gzip.compress(BODY), headers={"Content-Encoding": "gzip"})
    assert title(almanac) == "Served"
    assert "gzip" in services.requests[0].headers["Accept-Encoding"]


def test_redirect_is_followed_but_not_for_ever(almanac, services):
    services.routes[BOOKS_PATH] = Reply(status=302, headers={"Location": "/moved"})
    services.routes["/moved"] = BODY
    assert title(almanac) == "Served"
    services.routes["/moved"] = Reply(status=302, headers={"Location": "/moved"})
    assert "redirects more than 5" in almanac.error("lookupISBN", isbn=SICP.isbn)["message"]


@pytest.mark.parametrize(
    "fault",
    [RESET, TRUNCATED, Reply(PAGE, 502), Reply(PAGE), Reply(status=429)],
    ids=["reset", "truncated", "502", "page", "429"],
)
def test_passing_fault_is_retried(almanac, services, fault):
    services.first(BOOKS_PATH, fault)
    assert title(almanac) == MONTE_CRISTO.title
    assert services.requests[0].query == services.requests[1].query


@pytest.mark.parametrize(
    ("fault", "code", "status", "calls"),
    [
        (RESET, 2001, None, 3),
        (TRUNCATED, 2001, None, 3),
        (Reply(PAGE, 500), 2002, 500, 3),
        (Reply(PAGE), 2002, None, 3),
        (Reply(b""), 2002, None, 3),
        (Reply([]), 2002, None, 3),
        (Reply({"error": "busy"}), 2002, None, 3),
        (Reply(b"junk", headers={"Content-Encoding": "gzip"}), 2002, None, 3),
        (Reply(b"", 404), 2002, 404, 1),
        (Reply(PAGE, 403), 2002, 403, 1),
        (Reply({"status": 429}, 429), 2003, 429, 3),
    ],
)
def test_lasting_fault_is_never_a_missing_book(almanac, services, fault, code, status, calls):
    usual, services.routes[BOOKS_PATH] = services.routes[BOOKS_PATH], fault
    error = almanac.error("addBook", isbn=ISBN)
    assert (error["code"], error.get("status"), error["service"]) == (code, status, "openLibrary")
    assert len(services.calls(BOOKS_PATH)) == calls
    services.routes[BOOKS_PATH] = usual
    assert almanac.call("addBook", isbn=ISBN)["created"]


def test_short_retry_after_is_waited_for(almanac, services):
    services.first(BOOKS_PATH, Reply(status=429, headers={"Retry-After": 1}))
    assert title(almanac) == MONTE_CRISTO.title
    first, second, *_ = services.requests
    assert second.time - first.time >= 1


@pytest.mark.parametrize("seconds", [600, 2**62])
def test_long_retry_after_is_reported_and_binds_later_calls(almanac, services, seconds):
    services.first(BOOKS_PATH, Reply(status=429, headers={"Retry-After": seconds}))
    error = almanac.error("lookupISBN", isbn=ISBN)
    assert (error["code"], error["retryAfter"], error["retryable"]) == (2003, seconds, True)
    assert almanac.error("lookupISBN", isbn=SICP.isbn)["code"] == 2003
    assert len(services.calls(BOOKS_PATH)) == 1


def test_slow_service_times_out(start, services):
    services.gate(BOOKS_PATH)
    error = start("--timeout", "0.3").error("lookupISBN", isbn=ISBN)
    assert (error["code"], error["retryable"]) == (2001, True)
    assert "timed out" in error["message"]


def test_waiting_for_the_rate_limit_is_not_part_of_the_timeout(start):
    almanac = start("--timeout", "1.9", ALMANAC_CONTACT="")
    books = [MONTE_CRISTO, SICP, SOLITUDE]
    lookups = [almanac.send("lookupISBN", isbn=book.isbn, raw=True) for book in books]
    assert [almanac.result(id)["book"]["title"] for id in lookups] == [book.title for book in books]


def test_refused_connection(start):
    with socket.socket() as bound_but_not_listening:
        bound_but_not_listening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{bound_but_not_listening.getsockname()[1]}"
        error = start(ALMANAC_OPENLIBRARY_URL=url).error("lookupISBN", isbn=ISBN)
    assert (error["code"], error["retryable"]) == (2001, True)
    assert "Cannot connect to 127.0.0.1" in error["message"]


def test_untrusted_certificate_gets_no_request(start, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    command = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=127.0.0.1"
    command += " -addext subjectAltName=IP:127.0.0.1"
    arguments = [*command.split(), "-keyout", key, "-out", certificate]
    subprocess.run(arguments, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with StandIn(tls) as impostor:
        impostor.routes[BOOKS_PATH] = BODY
        error = start(ALMANAC_OPENLIBRARY_URL=impostor.url).error("lookupISBN", isbn=ISBN)
    assert (error["code"], impostor.requests) == (2001, [])
    assert "certificate" in error["message"]


def test_offline_makes_no_call(start, services):
    error = start("--offline").error("lookupISBN", isbn=ISBN)
    assert (error["code"], services.requests) == (2001, [])
    assert "--offline" in error["message"]


def test_mirror_may_have_a_path_of_its_own(start, services):
    services.routes["/mirror" + BOOKS_PATH] = BODY
    assert title(start(ALMANAC_OPENLIBRARY_URL=services.url + "/mirror/")) == "Served"
