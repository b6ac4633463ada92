"""Values that programs get wrong, and a way to plant them in JSON."""

import copy

INTEGERS = [0, -1, 1, 2, 7, 1000, 1001, 2**31, 2**53 + 1, 2**63 - 1, -(2**63), 253402300800]
NUMBERS = [*INTEGERS, 0.5, -0.0, 3.0, 90, -180, 1e-320, 1.7e308, -1.7e308, 2**63, 10**40]
WORDS = [
    "", " ", "\0", "\n", "\r\n", "\t", "\x1f", "\x85", "\u2028", "\ufeff", "\ufffd", "\U0010ffff",
    '"', "'", "\\", ",", ";", "%", "%s", "*", "-", "+", "(", "{", "}", "=1+1", "<p>", "&#0;", "&#x",
    "NEAR(", "a OR b", "title:", "'; --", "\u0301", "e\u0301", "ß", "İ", "ﬃ", "ﷺ", "ｶﾞ", "東京",
    "👩‍👩‍👧", "🇬🇧", "عربي", "Jr.", "van", "de la", "0", "007", "9" * 30, "x" * 300,
    "한", "Emma", "London",
]  # fmt: skip
NOT_TEXT = [None, True, False, [], {}, [None], [[]], [0], {"": None}, [{}], *NUMBERS]


def text(rng):
    return rng.choice(["", " "]).join(rng.choices(WORDS, k=rng.choice([1, 1, 2, 5])))


def anything(rng):
    return text(rng) if rng.random() < 0.3 else copy.deepcopy(rng.choice(NOT_TEXT))


def spoil(value, rng):
    """Replaces, drops or repeats one part of a non-empty array or object, at any depth."""
    key = rng.choice(list(value)) if isinstance(value, dict) else rng.randrange(min(len(value), 30))
    part = value[key]
    if part and isinstance(part, dict | list) and rng.random() < 0.85:
        spoil(part, rng)
    elif rng.random() < 0.15:
        del value[key]
    elif isinstance(part, list) and rng.random() < 0.5:
        value[key] = part * 2
    elif isinstance(part, int | float) and rng.random() < 0.7:
        value[key] = rng.choice(NUMBERS)
    else:
        value[key] = anything(rng)
