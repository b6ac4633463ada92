"""The Python client against the real binary."""

import asyncio
import builtins
import gc
import inspect
import logging
import os
import pickle
import queue
import select
import signal
import sys
import typing
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from unittest import mock

import almanac_client as client
import contract
import pytest
from almanac_client import Almanac, AsyncAlmanac
from fake_books import BOOKS_PATH, MONTE_CRISTO, PDF, SOLITUDE, UNKNOWN_ISBN
from python_names import snake_case
from session import BINARY, PATIENCE, ROOT
from standin import Reply

from clients import client_environment, execute, is_running

ISBN = MONTE_CRISTO.isbn


@pytest.fixture(autouse=True)
def isolated(environment, services):
    services.weather.now = None
    with mock.patch.dict(os.environ, client_environment(environment), clear=True):
        yield


@pytest.fixture
def a():
    almanac = Almanac(timeout=PATIENCE)
    yield almanac
    almanac.close(cancel=True)


def run_async(scenario):
    async def main():
        async with AsyncAlmanac(timeout=PATIENCE) as a:
            await asyncio.wait_for(scenario(a), PATIENCE)
        assert not is_running(a.pid)

    asyncio.run(main())


def run_script(script):
    """In a session of its own, so that a signal to its process group reaches nothing else."""
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "clients/python/src")}
    command = [sys.executable, "-c", script]
    return execute(environment, *command, check=True, start_new_session=True).stdout


class TestMethods:
    def test_headline_methods(self, a):
        assert a.lookup_isbn(ISBN)["book"]["title"] == MONTE_CRISTO.title
        assert a.add_book(isbn=SOLITUDE.isbn)["book"]["authors"] == ["Gabriel García Márquez"]
        assert [book["title"] for book in a.list_books("anos")["books"]] == [SOLITUDE.title]
        assert a.add_city("Bogotá")["city"]["countryCode"] == "CO"
        assert a.forecast(units="imperial", days=2)["units"]["temperature"] == "°F"

    @pytest.mark.parametrize("twin", [Almanac, AsyncAlmanac])
    def test_every_method_has_every_parameter(self, twin):
        for name, method in contract.methods().items():
            function = getattr(twin, snake_case(name))
            expected = {snake_case(param["name"]) for param in method["params"]}
            expected = {"on_progress" if name == "progress_token" else name for name in expected}
            assert expected <= set(inspect.signature(function).parameters)
            assert typing.get_type_hints(function)["return"]

    def test_none_clears_only_in_an_update(self, a):
        book = a.add_book(title="Emma", subtitle="A Novel", publisher="Murray", pages=None)["book"]
        book = a.update_book(book["id"], subtitle=None, add_tags=("old", "good"))["book"]
        assert (book["subtitle"], book["publisher"]) == (None, "Murray")
        assert sorted(book["tags"]) == ["good", "old"]

    def test_results_can_be_sent_back_whole(self, a, services):
        found, [place, *_] = a.lookup_isbn(ISBN)["book"], a.search_cities("Madrid")["places"]
        services.requests.clear()
        book = a.add_book(found, pages=7)["book"]
        assert (book["coverUrl"], book["pages"]) == (found["coverUrl"], 7)
        a.add_note(book["id"], text="Wait and hope.")
        removed = a.remove_book(book["id"])
        a.add_book(removed["book"], notes=removed["notes"])
        assert [note["text"] for note in a.list_notes()["notes"]] == ["Wait and hope."]
        assert a.add_city(place)["city"]["timeZone"] == "Europe/Madrid"
        assert services.requests == []

    def test_relative_path_follows_this_process(self, a, tmp_path, monkeypatch):
        a.add_book(title="Emma")
        monkeypatch.chdir(tmp_path)
        assert a.export_books("json", path="books.json")["path"] == str(tmp_path / "books.json")
        assert a.import_books(Path("books.json"))["existing"] == 1

    @pytest.mark.parametrize("value", [float("nan"), "\ud800", b"bytes", object()])
    def test_what_is_not_json_is_refused_before_it_is_sent(self, a, value):
        with pytest.raises((ValueError, TypeError)):
            a.add_book(title=value)
        assert a.list_books()["total"] == 0


class TestErrors:
    def test_each_kind_has_a_class_with_a_name_of_its_own(self):
        classes = [getattr(client, name) for name in client.errors.__all__]
        declared = contract.document()["components"]["errors"]
        assert {error.kind: error.code for error in classes if error.code} == {
            kind: error["code"] for kind, error in declared.items()
        }
        assert not set(client.__all__) & {*dir(builtins), *dir(asyncio)}

    def test_error_has_the_facts(self, a):
        with pytest.raises(client.InvalidParamsError, match="limit") as caught:
            a.list_books(limit=-1)
        for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
            assert (error.code, error.kind, error.retryable) == (-32602, "invalidParams", False)
            assert (error.data["param"], error.message) == ("limit", str(error))

    def test_a_miss_is_not_an_outage(self, a):
        with pytest.raises(client.NoMatchError):
            a.lookup_isbn(UNKNOWN_ISBN)
        with Almanac(offline=True) as offline, pytest.raises(client.NetworkError):
            offline.lookup_isbn(ISBN)

    def test_oversized_and_deep_requests_get_their_error(self, a):
        nested = []
        for _ in range(100):
            nested = [nested]
        for params in ({"title": "x" * (17 << 20)}, {"tags": nested}):
            with pytest.raises(client.LimitExceededError):
                a.call("addBook", params)


class TestCallbacks:
    def test_progress_comes_before_the_result(self, a, services):
        services.routes["/book.pdf"] = PDF
        id = a.add_book(title="Emma", file_url=services.url + "/book.pdf")["book"]["id"]
        reports = []
        assert Path(a.get_file(id, on_progress=reports.append)["path"]).read_bytes() == PDF
        assert reports[0].keys() == {"message", "done", "total"}

    def test_fault_in_a_progress_callback_cancels_the_call(self, a, services):
        services.gate(BOOKS_PATH)
        with pytest.raises(ZeroDivisionError):
            a.add_book(ISBN, on_progress=lambda _: 1 / 0)
        assert a.list_books()["total"] == 0

    def test_change_callback_may_make_calls_and_may_fail(self, a, caplog):
        titles = queue.Queue()

        def on_change(change):
            titles.put(a.get_book(change["ids"][0])["book"]["title"])
            raise RuntimeError("a fault of the caller's")

        a.subscribe(["books"], on_change=on_change)
        for title in ("Emma", "Persuasion"):
            a.add_book(title=title)
            assert titles.get(timeout=PATIENCE) == title
        assert "a fault of the caller's" in caplog.text


class TestConcurrency:
    def test_timeout_cancels(self, a, services):
        gate = services.gate(BOOKS_PATH)
        with pytest.raises(TimeoutError) as caught:
            a.add_book(ISBN, timeout=0.05)
        gate.open()
        assert isinstance(caught.value, client.RequestTimeoutError)
        assert caught.value.data["cancelled"]
        assert a.list_books()["total"] == 0

    def test_timeout_never_hides_a_commit(self, a):
        for number in range(50):
            try:
                a.add_book(title=f"Book {number}", timeout=0)
                is_saved = True
            except client.RequestTimeoutError:
                is_saved = False
            titles = [book["title"] for book in a.list_books()["books"]]
            assert (f"Book {number}" in titles) == is_saved

    def test_slow_call_delays_no_other_and_can_be_cancelled(self, a, services):
        gate = services.gate(BOOKS_PATH)
        slow = a.send("lookupISBN", {"isbn": ISBN})
        gate.wait()
        assert (a.list_books()["total"], slow.done()) == (0, False)
        slow.cancel()
        with pytest.raises(client.RequestCancelledError):
            slow.result()

    def test_threads_each_get_their_own_reply(self, a):
        titles = [f"Book {number}" for number in range(200)]
        with ThreadPoolExecutor(16) as pool:
            saved = pool.map(lambda title: a.add_book(title=title)["book"]["title"], titles)
        assert list(saved) == titles

    def test_more_than_the_pipes_and_the_server_will_hold(self, a):
        text = "é\u2028." * 100_000
        added = [a.send("addBook", {"title": f"{n}", "review": text}) for n in range(5)]
        listed = [a.send("listCities") for _ in range(12_000)]
        assert {call.result()["book"]["review"] for call in added} == {text}
        assert all(call.result() == {"cities": []} for call in listed)
        assert len(a.list_books()["books"]) == 5


class TestProcess:
    def test_found_on_the_path(self, tmp_path):
        (tmp_path / "almanac").symlink_to(BINARY)
        del os.environ["ALMANAC_BIN"]
        with Almanac(env={"PATH": str(tmp_path)}, data_dir=tmp_path / "my books") as a:
            assert a.server_info()["dataDir"] == str(tmp_path / "my books")
            assert a.server_info()["version"] == client.__version__

    def test_missing_program(self, tmp_path):
        with pytest.raises(client.ServerStartError, match="ALMANAC_BIN"):
            Almanac(binary=tmp_path / "absent")

    def test_wrong_program(self):
        script = "print('hello', flush=True); input(); input()"
        wrong = Almanac(binary=sys.executable, args=["-c", script])
        with pytest.raises(client.ServerClosedError, match="hello"):
            wrong.list_books()
        assert not is_running(wrong.pid)

    def test_failed_start_says_why(self, data_dir):
        data_dir.mkdir()
        (data_dir / "almanac.db").write_text("This is no database. " * 100)
        with Almanac() as a, pytest.raises(client.ServerClosedError, match="status 1.*almanac.db"):
            a.list_books()

    def test_death_fails_pending_and_later_calls(self, a, services):
        gate = services.gate(BOOKS_PATH)
        pending = a.send("lookupISBN", {"isbn": ISBN})
        gate.wait()
        os.kill(a.pid, signal.SIGKILL)
        for wait in (pending.result, a.list_books):
            with pytest.raises(client.ServerClosedError, match="signal 9"):
                wait()

    def test_frozen_server_holds_up_neither_a_timeout_nor_close(self, a):
        os.kill(a.pid, signal.SIGSTOP)
        with pytest.raises(client.RequestTimeoutError, match="may yet take effect"):
            a.add_book(title="Emma", review="x" * 500_000, timeout=0.01)
        a.close()
        assert not is_running(a.pid)

    def test_close_finishes_what_was_sent(self):
        with Almanac() as a:
            calls = [a.send("addBook", {"title": f"Book {number}"}) for number in range(20)]
        assert all(call.result(0)["created"] for call in calls)
        assert not is_running(a.pid)
        with pytest.raises(client.ServerClosedError, match="closed"):
            a.list_books()

    def test_an_exception_cancels_what_was_sent(self, services):
        services.gate(BOOKS_PATH)
        with pytest.raises(KeyError), Almanac() as a:
            pending = a.send("addBook", {"isbn": ISBN})
            raise KeyError
        assert not is_running(a.pid)
        with pytest.raises(client.RequestCancelledError):
            pending.result()

    @pytest.mark.skipif(not hasattr(os, "pidfd_open"), reason="needs Linux")
    def test_dropped_client_ends_its_server(self):
        a = Almanac()
        with open(os.pidfd_open(a.pid)) as process:
            del a
            gc.collect()
            assert select.select([process], [], [], PATIENCE)[0]

    def test_script_that_forks_and_forgets_to_close(self):
        script = """if True:
            import os, sys, almanac_client
            a = almanac_client.Almanac()
            if os.fork() == 0:
                try:
                    a.list_books()
                except almanac_client.ServerClosedError:
                    sys.exit(7)
            print(os.waitstatus_to_exitcode(os.wait()[1]), a.list_books()["total"], a.pid)
        """
        status, total, pid = map(int, run_script(script).split())
        assert (status, total, is_running(pid)) == (7, 0, False)

    def test_ctrl_c_cancels_the_call_and_spares_the_server(self, services):
        script = f"""if True:
            import os, signal, almanac_client
            signal.signal(signal.SIGINT, signal.default_int_handler)
            with almanac_client.Almanac() as a:
                try:
                    a.add_book("{ISBN}", on_progress=lambda _: os.killpg(0, signal.SIGINT))
                except KeyboardInterrupt:
                    print(a.list_books()["total"])
        """
        services.gate(BOOKS_PATH)
        assert run_script(script) == "0\n"

    def test_log_goes_to_logging(self, caplog):
        with caplog.at_level(logging.DEBUG, "almanac_client"), Almanac(args=["--verbose"]) as a:
            a.list_books()
        assert "listBooks" in caplog.text


class TestAsyncio:
    def test_many_calls_with_large_replies(self):
        async def scenario(a):
            adds = [a.add_book(title=f"Book {n}", review="x" * 100_000) for n in range(30)]
            *added, listed = await asyncio.gather(*adds, a.list_books())
            assert [result["book"]["id"] for result in added] == list(range(1, 31))
            assert len(listed["books"]) == 30
            with pytest.raises(client.InvalidISBNError):
                await a.add_book("123")

        run_async(scenario)

    def test_callbacks_may_be_coroutines(self):
        async def scenario(a):
            reports, totals = [], asyncio.Queue()

            async def on_change(_):
                totals.put_nowait((await a.list_books())["total"])

            await a.subscribe(on_change=on_change)
            await a.add_book(ISBN, on_progress=reports.append)
            assert reports[0]["done"] == 0
            assert await totals.get() == 1

        run_async(scenario)

    def test_timeout_and_task_cancellation_reach_the_server(self, services):
        async def scenario(a):
            gate = services.gate(BOOKS_PATH)
            task = asyncio.ensure_future(a.add_book(ISBN))
            await asyncio.to_thread(gate.wait)
            task.cancel()
            with pytest.raises(client.RequestTimeoutError, match="was cancelled"):
                await a.add_book(SOLITUDE.isbn, timeout=0.05)
            gate.open()
            assert (await a.list_books())["total"] == 0

        run_async(scenario)

    def test_death_fails_pending_calls(self, services):
        async def scenario(a):
            services.routes[BOOKS_PATH] = lambda _: os.kill(a.pid, signal.SIGKILL) or Reply()
            with pytest.raises(client.ServerClosedError, match="signal 9"):
                await a.lookup_isbn(ISBN)

        run_async(scenario)
