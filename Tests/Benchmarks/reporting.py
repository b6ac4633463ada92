"""Rows of the table of results."""


def report_header():
    print("| Work | Almanac | Beside | Ratio | Target | Met |\n" + "| --- " * 6 + "|")


def report(work, ours, theirs, ratio, target, is_met):
    verdict = "" if target == "" else "yes" if is_met else "NO"
    print(f"| {work} | {ours} | {theirs} | {ratio} | {target} | {verdict} |", flush=True)


def report_time(work, ours, theirs, peer, at_most):
    ratio = ours / theirs
    target, is_met = (f"≤ {at_most}", ratio <= at_most) if at_most else ("", None)
    times = duration(ours), f"{peer} {duration(theirs)}"
    report(work, *times, f"{ratio:.2g}", target, is_met)


def report_rate(work, ours, theirs, peer, at_least):
    ratio = ours / theirs
    rates = f"{ours:,.0f}/s", f"{peer} {theirs:,.0f}/s"
    report(work, *rates, f"{ratio:.1f}", f"≥ {at_least}", ratio >= at_least)


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
