"""What our rewards pay for, on made-up states."""

import copy
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cuakit.authoring import (
    condition,
    containing,
    created,
    exactly,
    naming,
    new_id,
    only_if,
    point,
    removed,
    text,
    value,
)
from cuakit.authoring.scripts.reward import score
from cuakit.core.matching import matches
from cuakit.sandbox.score import read_checkpoints, read_damage

BEFORE = {
    "notes": [{"id": "a", "title": "Old", "read": False}, {"id": "b", "title": "Milk"}],
    "tags": ["x"],
    "ui": {},
}
SPEC = {
    "checks": [
        created(
            "notes",
            point("made", {"title": text("Milk")}, 2),
            point("says", {"body": containing("2 l", without=["3 l"])}),
        ),
        value("tagged", "tags", exactly("x", "y")),
        removed("gone", "notes/a"),
    ],
    "harmless": ["ui", "notes/*/read"],
}
NEW = {"id": "c", "title": " milk. ", "body": "<p>Buy <b>2</b>&nbsp;L</p>"}


@pytest.mark.parametrize(
    ("after", "reward"),
    [
        ({}, 0),
        ({"ui": {"open": True}, "notes": [BEFORE["notes"][0] | {"read": True}, BEFORE["notes"][1]]}, 0),
        ({"notes": [BEFORE["notes"][1], NEW], "tags": ["y", "x"], "ui": {"q": "milk"}, "drafts": []}, 1),
        ({"notes": [*BEFORE["notes"], NEW | {"body": "2 l or 3 l"}]}, 0.4),
        ({"notes": [*BEFORE["notes"], NEW | {"title": "Tea"}]}, 0),
        ({"notes": [BEFORE["notes"][1], NEW, NEW | {"id": "d"}], "tags": ["x", "y"]}, 0.5),
        ({"notes": [NEW], "tags": ["x", "y"]}, 0.5),
        ({"notes": [BEFORE["notes"][1] | {"body": "2 l"}], "tags": ["x", "y", "z"]}, 0.1),
    ],
)
def test_what_a_reward_pays_for(after, reward):
    assert score(SPEC, BEFORE, BEFORE | after)[0] == reward


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["id", "userId", "title", "body"]), inner)
    ),
)


@given(st.dictionaries(st.sampled_from(["notes", "tags", "ui", "more"]), JSON))
def test_a_reward_never_crashes_or_changes_the_state(after):
    before = copy.deepcopy(BEFORE)
    assert 0 <= score(SPEC, before, after)[0] <= 1
    assert before == BEFORE


LINE = {"id": "l1", "productId": "p1", "quantity": 2, "addedAt": 1}
LIST = {"id": "s1", "name": "Week", "items": [{"id": "i1", "listId": "s1", "name": "Tea"}]}
SHOP = {"done": False, "shown": {}, "cart": [LINE], "lists": [LIST], "pinned": ["s1"], "posts": []}
RULES = {
    "defaults": {"shown/*": True},
    "bookkeeping": ["cart/*/addedAt", "count"],
    "deleted": [{"path": "posts", "expected": {"deleted": True}}],
    "unfinished": [{"path": "cart", "expected": {}}],
}
DONE = value("done", "done", True)


def graded(after, *checks, irreversible=()):
    spec = {"checks": list(checks) or [DONE], "harmless": [], "app": RULES}
    reward, lines = score(spec, SHOP, SHOP | {"done": True} | after, irreversible)
    return reward, "\n".join(lines)


@pytest.mark.parametrize(
    ("after", "damage"),
    [
        ({"shown": {"a": True}, "note": "", "extra": {"open": None}, "count": 3}, []),
        ({"shown": {"a": False}}, ["changed shown/a"]),
        ({"cart": [LINE | {"id": "l2", "addedAt": 9}]}, []),
        ({"cart": [LINE | {"id": "l2", "quantity": 1}]}, ["removed cart/l1"]),
        ({"cart": [LINE, LINE | {"id": "l2", "productId": "p2"}]}, []),
        (
            {
                "lists": [LIST | {"id": "s2", "items": [{"id": "i2", "listId": "s2", "name": "Tea"}]}],
                "pinned": ["s2"],
            },
            [],
        ),
        ({"lists": [LIST | {"name": "Month", "colour": "red"}]}, ["changed lists/s1/name"]),
        ({"pinned": ["s1", "s2", "s3"]}, ['added pinned/"s2"', 'added pinned/"s3"']),
        ({"posts": [{"id": "m1", "deleted": True}]}, []),
        ({"posts": [{"id": "m1", "deleted": False}]}, ["added posts/m1"]),
    ],
)
def test_damage_is_what_the_asker_could_notice_and_each_record_halves(after, damage):
    reward, output = graded(after)
    assert (read_damage(output), reward) == (damage, 0.5 ** len(damage))


def test_records_that_may_change_freely_are_not_taken_for_one_another():
    before = {"done": False, "filters": [{"columnId": "owner"}], "items": [{"id": "i", "sortedBy": "due"}]}
    after = before | {"done": True, "filters": [{"columnId": "due"}]}
    assert score({"checks": [DONE], "harmless": ["filters"]}, before, after)[0] == 1


def test_more_of_the_work_that_was_asked_for_is_not_merely_unfinished():
    check = created("cart", point("in the cart", {"productId": "p2"}))
    lines = [LINE, *(LINE | {"id": name, "productId": name} for name in ("p2", "p3", "p4"))]
    assert graded({"cart": lines}, DONE, check)[0] == 0.25


@pytest.mark.parametrize("posts", [[], [{"id": "m1", "deleted": True}], [{"id": "m1"}]])
def test_what_cannot_be_taken_back_counts_once_whatever_became_of_its_trace(posts):
    assert graded({"posts": posts}, irreversible=[["posts", "m1"]])[0] == 0.5


def test_a_required_point_gates_its_check_and_the_rest_is_reported_as_it_is():
    check = created("posts", point("posted", {"to": "ann"}), point("code", {"code": 7}, required=True))
    reward, output = graded({"posts": [{"id": "m1", "to": "ann", "code": 8}]}, DONE, check)
    assert (reward, [each.passed for each in read_checkpoints(output)]) == (0.3333, [True, True, False, True])
    assert (
        graded(
            {"posts": [{"id": "m1", "to": "ann", "code": 7}]}, DONE, check, irreversible=[["posts", "m1"]]
        )[0]
        == 1
    )


@pytest.mark.parametrize(("count", "reward"), [(1, 1), (2, 0)])
def test_a_condition_gates_other_checks(count, reward):
    assert graded({"count": count}, *only_if(condition("one", "count", 1), DONE))[0] == reward


def test_overlapping_checks_share_out_the_records_in_any_order():
    wanted = ({"to": "ann"}, {"to": "ann", "code": 7}, {"code": 7})
    posts = [{"id": 1, "to": "ann", "code": 7}, {"id": 2, "to": "ann"}, {"id": 3, "code": 7}]
    for order in permutations(wanted):
        for stored in permutations(posts):
            checks = [created("posts", point(str(each), each)) for each in order]
            assert graded({"posts": list(stored)}, DONE, *checks)[0] == 1


def test_a_new_id_may_be_a_number():
    checks = created("posts", point("made", {})), value("open", "count", new_id("posts"))
    assert [graded({"posts": [{"id": 5}], "count": n}, DONE, *checks)[0] for n in (5, 6)] == [1, 0.6667]


def test_a_flood_of_records_is_graded():
    reward, output = graded({"posts": [{"id": f"m{n}"} for n in range(20_000)], "pinned": ["s9"] * 5000})
    assert (reward, read_damage(output)[-1]) == (0, "and 24901 more records")


@pytest.mark.parametrize(
    ("phrase", "said", "holds"),
    [
        ("68204", "It is PO-68204.", True),
        ("68204", "PO68204", True),
        ("68204", "1682049", False),
        ("68204", "68204.5", False),
        ("2 l", "1.2 l", False),
        ("$40", "It costs $40.00, all in", True),
        ("AC3X", "XAC3X", False),
        ("ann", "planning", False),
        ("Ann", "Ann's", True),
        ("你好", "你好吗", True),
    ],
)
def test_text_matches_on_whole_tokens(phrase, said, holds):
    assert matches(said, containing(phrase)) == holds


TRAIL = naming("Otter Bend", among=["Juniper Steps", "Signal Rock", "Old Mill"])
ORDER = naming("68204")


@pytest.mark.parametrize(
    ("matcher", "said"),
    [
        (TRAIL, "otter bend"),
        (TRAIL, "It's Otter Bend! Juniper Steps was closed."),
        (TRAIL, "Otter Bend, not Juniper Steps"),
        (TRAIL, "Otter Bend instead of Juniper Steps"),
        (TRAIL, "We planned Juniper Steps but ended up on Otter Bend"),
        (TRAIL, "Juniper Steps was closed so it's Otter Bend"),
        (TRAIL, "Otter Bend (Juniper Steps wasn't open)"),
        (TRAIL, "Sorry I did not reply earlier it is Otter Bend"),
        (ORDER, "<p>Hi,</p><p>PO-68204 replaces PO-11111.</p>"),
        (ORDER, "PO-11111 was cancelled; the valid one is PO-68204"),
        (ORDER, "PO-11111 was replaced by PO-68204"),
        (ORDER, "Use 68204 for the 1500 brochures"),
        (naming("4821"), "The 2026 code is 4821"),
    ],
)
def test_an_answer_in_ordinary_words_is_taken(matcher, said):
    assert matches(said, matcher)


@pytest.mark.parametrize(
    ("matcher", "said"),
    [
        (TRAIL, "Otter Bend, Juniper Steps, Signal Rock"),
        (TRAIL, "Otter Bend. Old Mill."),
        (TRAIL, "Otter Bend or Eagle Peak"),
        (TRAIL, "Juniper Steps. Otter Bend was closed."),
        (TRAIL, "not Otter Bend"),
        (TRAIL, "old Otter Bend, old Juniper Steps"),
        (TRAIL, "Otter Bend. Juniper Steps. Juniper Steps was closed."),
        (ORDER, "1682049"),
        (ORDER, "11111 or 68204 or 77777"),
        (ORDER, "11111 68204 77777"),
        (ORDER, "11111/68204"),
        (naming("K7M3XA"), "K7M3XA, P9T4CD"),
    ],
)
def test_a_hedge_or_a_list_is_no_answer(matcher, said):
    assert not matches(said, matcher)
