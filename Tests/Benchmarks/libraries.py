"""Seeded libraries whose words, authors and tags follow Zipf's law, as real ones do."""

import csv
import itertools
import random
from collections import Counter

from fake_books import numbered_isbn

COLUMNS = [
    "Title",
    "Author",
    "ISBN13",
    "Publisher",
    "Published",
    "Pages",
    "Tags",
    "Status",
    "Rating",
    "Favorite",
    "Date Added",
]
COMMON_WORDS = (
    "the of and a in to for on with from history life world new book love war story guide"
)
ONSETS = [
    "s",
    "t",
    "c",
    "m",
    "b",
    "p",
    "r",
    "d",
    "l",
    "h",
    "f",
    "w",
    "g",
    "n",
    "th",
    "st",
    "k",
    "v",
    "ch",
    "br",
    "pr",
    "gr",
    "sh",
    "tr",
    "j",
]
VOWELS = ["a", "e", "o", "i", "u", "ea", "ou", "a", "e", "o", "i", "é"]
ENDINGS = ["", "", "n", "r", "s", "t", "l", "nd", "ng", "m"]


class Zipf:
    """Draws the item of rank r with a chance proportional to 1 / (r + flattening)."""

    def __init__(self, dice, items, flattening=0):
        self.dice, self.items = dice, list(items)
        chances = (1 / (rank + flattening) for rank in range(1, len(self.items) + 1))
        self.weights = list(itertools.accumulate(chances))

    def draw(self, count=1):
        return self.dice.choices(self.items, cum_weights=self.weights, k=count)


def invented_words(dice, count):
    onsets, words = Zipf(dice, ONSETS, flattening=4), {}
    while len(words) < count:
        syllables = (onset + dice.choice(VOWELS) for onset in onsets.draw(dice.randint(2, 3)))
        words["".join(syllables) + dice.choice(ENDINGS)] = None
    return list(words)


def books(count):
    """Rows under COLUMNS. One author has about five books."""
    dice = random.Random(count)
    words = Zipf(dice, COMMON_WORDS.split() + invented_words(dice, 50_000))
    given, family = invented_words(dice, 2_000), invented_words(dice, 30_000)
    names = [f"{dice.choice(given)} {dice.choice(family)}".title() for _ in range(count // 4)]
    authors = Zipf(dice, names, flattening=count // 200)
    publishers = Zipf(dice, (f"{word.title()} Press" for word in invented_words(dice, 500)))
    tags = Zipf(dice, invented_words(dice, 200))
    for number in dice.sample(range(count), count):
        yield [
            " ".join(words.draw(dice.randint(2, 7))).capitalize(),
            authors.draw()[0],
            numbered_isbn(number),
            publishers.draw()[0],
            dice.randint(1900, 2025),
            dice.randint(60, 900),
            ", ".join(dict.fromkeys(tags.draw(dice.randint(0, 3)))),
            dice.choice(["read", "read", "to-read", ""]),
            dice.choice(["", 3, 4, 5]),
            "yes" if dice.random() < 0.03 else "",
            f"{dice.randint(2010, 2025)}-{dice.randint(1, 12):02}-{dice.randint(1, 28):02}",
        ]


def write_files(count, folder, rows_per_file=250_000):
    """CSV files that hold the library between them, each within the limit of one import."""
    rows, paths = books(count), []
    for start in range(0, count, rows_per_file):
        paths.append(folder / f"books-{count}-{start}.csv")
        with paths[-1].open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(
                itertools.chain([COLUMNS], itertools.islice(rows, rows_per_file))
            )
    return paths


def read_file(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.reader(file))[1:]


def title_words(rows):
    """Lower-case words of the titles, the commonest first."""
    counts = Counter(word for row in rows for word in row[0].lower().split())
    return [word for word, _ in counts.most_common()]
