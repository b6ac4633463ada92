"""Rows of the table of results. `first` is what version 1.0.0 measured in the same run."""


def report_header():
    print("| Work | Almanac | Beside | Ratio | 1.0.0 | Target | Met |\n" + "| --- " * 7 + "|")


def report(work, ours, theirs, ratio, target, is_met, first=""):
    verdict = "" if target == "" else "yes" if is_met else "NO"
    print(f"| {work} | {ours} | {theirs} | {ratio} | {first} | {target} | {verdict} |", flush=True)


def report_time(work, ours, theirs, peer, at_most, first=None):
    ratio = ours / theirs
    target, is_met = (f"≤ {at_most}", ratio <= at_most) if at_most else ("", None)
    times = duration(ours), f"{peer} {duration(theirs)}"
    report(work, *times, f"{ratio:.2g}", target, is_met, f"{first / theirs:.2g}" if first else "")


def report_rate(work, ours, theirs, peer, at_least, first=None):
    ratio = ours / theirs
    rates = f"{ours:,.0f}/s", f"{peer} {theirs:,.0f}/s"
    first_ratio = f"{first / theirs:.1f}" if first else ""
    report(work, *rates, f"{ratio:.1f}", f"≥ {at_least}", ratio >= at_least, first_ratio)


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
