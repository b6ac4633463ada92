"""What `make demo` runs."""

import subprocess

from fake_books import BOOKS_PATH, MONTE_CRISTO, Edition
from session import BINARY, PATIENCE, ROOT
from standin import RESET


def demo(environment):
    command = [ROOT / "clients/demo/run", BINARY]
    return subprocess.check_output(command, env=environment, encoding="utf-8", timeout=PATIENCE)


def test_shows_the_services_replies_and_leaves_the_users_data_alone(
    environment, services, data_dir
):
    services.books.add(Edition(MONTE_CRISTO.isbn, "From the stand-in"))
    output = demo(environment)
    assert (output.count('"result"'), "SAMPLE" in output, data_dir.exists()) == (5, False, False)
    assert "From the stand-in" in output


def test_says_so_when_it_falls_back_on_the_sample(environment, services):
    services.routes[BOOKS_PATH] = RESET
    output = demo(environment)
    assert output.index("cannot be reached") < output.index("SAMPLE") < output.index("Monte Cristo")
    assert output.count('"result"') == 5
