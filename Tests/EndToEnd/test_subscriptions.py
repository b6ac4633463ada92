"""subscribe and changed."""


def heard(almanac, at_least=0):
    return [tuple(change.values()) for change in almanac.notifications("changed", at_least)]


def test_each_commit_is_announced_with_its_ids(almanac):
    almanac.call("addBook", title="Before")
    assert almanac.call("subscribe")["topics"] == ["books", "notes", "cities", "settings"]
    almanac.call("addBook", title="Emma", notes=[{"text": "a"}, {"text": "b"}])
    almanac.call("updateNote", id=2, page=4)
    almanac.call("addCity", name="London")
    almanac.call("updateSettings", sort="added")
    almanac.call("removeBook", id=2)
    assert heard(almanac) == [
        ("books", [2]),
        ("notes", [1, 2]),
        ("notes", [2]),
        ("cities", [1]),
        ("settings", None),
        ("books", [2]),
        ("notes", [1, 2]),
    ]


def test_what_changes_nothing_is_not_announced(almanac):
    almanac.call("addBook", title="Emma")
    almanac.call("subscribe")
    almanac.call("addBook", title="Emma")
    almanac.call("updateBook", id=1, title="Emma")
    almanac.call("updateSettings", sort="title")
    almanac.error("removeBook", id=9)
    assert heard(almanac) == []


def test_topics_can_be_narrowed_and_emptied(almanac):
    almanac.call("subscribe", topics=["notes"])
    almanac.call("addBook", title="Emma", notes=[{"text": "a"}])
    almanac.call("subscribe", topics=[])
    almanac.call("addNote", bookId=1, text="b")
    assert heard(almanac) == [("notes", [1])]


def test_another_process_is_heard_and_our_own_change_only_once(start):
    listener, other = start(), start()
    other.call("addCity", name="London")
    listener.call("subscribe")
    listener.call("addBook", title="Ours")
    other.call("addNote", bookId=1, text="Theirs")
    assert heard(listener, at_least=2) == [("books", [1]), ("notes", None)]
    other.call("updateBook", id=1, rating=3)
    assert heard(listener, at_least=3)[2:] == [("books", None)]
