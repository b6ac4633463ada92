"""This build beside another, to see what a change has cost."""

import random
import time

from measuring import seconds, side_by_side, timed_side_by_side
from peers import MEDIUM, SMALL
from reporting import report_time
from session import BINARY, line, request


def beside_another_build(bench, other):
    def compare(work, measure, **options):
        times = side_by_side(lambda: measure(BINARY), lambda: measure(other), **options)
        report_time(work, *times, "the other", None)

    def first_reply(binary):
        data_dir, began = bench.library(SMALL, binary), time.perf_counter()
        with bench.serve(data_dir, binary=binary) as server:
            server.call("getBook", id=1)
            return time.perf_counter() - began

    def importing(binary):
        with bench.scratch() as data_dir, bench.serve(data_dir, binary=binary) as server:
            return seconds(server.asking("importBooks", path=str(bench.files(MEDIUM)[0])))

    compare(f"Start to first reply, {SMALL:,} books", first_reply, rounds=400)
    dice = random.Random(1)
    messages = [line(request("getBook", id, id=dice.randint(1, SMALL))) for id in range(20_000)]
    with (
        bench.almanac(SMALL) as ours,
        bench.serve(bench.library(SMALL, other), binary=other) as theirs,
    ):
        times = timed_side_by_side(
            lambda: ours.pipe(messages), lambda: theirs.pipe(messages), rounds=21
        )
    report_time("20,000 piped `getBook`", *times, "the other", None)
    compare(f"Import {MEDIUM:,} CSV rows", importing, rounds=3, warm_ups=0)
