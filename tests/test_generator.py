"""Composing tasks, without a browser."""

import hashlib
import json
import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cuakit
from cuakit.apps.builtin import WEB_APPS
from cuakit.authoring import click, switch_to, value
from cuakit.authoring.scripts.joint_reward import joint_score
from cuakit.compile.generated import build_generated
from cuakit.compile.overlap import footprint, published_footprints
from cuakit.core.protocol import HELD_OUT_APPS
from cuakit.generate import ELSEWHERE, Catalog, Change, Choice, Kind, Link, Number, Place, Start
from cuakit.generate.compose import draft
from cuakit.generate.levels import LEVELS
from cuakit.generate.places import Navigator
from cuakit.generate.registry import catalog_of
from cuakit.generate.selections import WAYS
from cuakit.generate.structure import parse
from cuakit.generate.wording import modified
from tests.support.commands import cuakit as run
from tests.support.commands import cuakit_json, lines

APPS = [app.name for app in WEB_APPS]


@pytest.fixture(scope="module")
def tasks():
    curriculum = cuakit.Curriculum(seed=5)
    return [curriculum.build(index) for index in range(400)]


def test_every_app_has_a_catalog_and_together_they_have_250_operations():
    counts = {app: sum(len(kind.operations) for kind in catalog_of(app).kinds) for app in APPS}
    assert min(counts.values()) >= 10
    assert sum(counts.values()) >= 250


def test_tasks_differ_in_structure_and_use_every_way_of_choosing(tasks):
    assert len({task.template_id for task in tasks}) > 340
    assert {clause.way.name for task in tasks for clause in parse(task.template_id).clauses} == set(WAYS)
    assert {"question", "decline", "looked_up", "cross_app"} <= {
        tag for t in tasks for tag in t.task.phenomena
    }


def test_every_task_has_a_reference_of_its_level_and_two_near_misses(tasks):
    for task in (built.task for built in tasks):
        assert 2 <= len(task.reference) <= 40
        assert "decline" in task.phenomena or len(task.reference) in LEVELS[task.level]
        assert len(task.near_misses) >= 2
        assert task.reference not in task.near_misses.values()


def test_instructions_are_whole_sentences(tasks):
    for instruction in (task.task.instruction for task in tasks):
        assert not re.search(r"[{}]|  |[,.] ?[,.?]| [,.?:]|None|\b(\w+) \1 the\b|Record", instruction), (
            instruction
        )
        assert re.fullmatch(r"(?s)[A-Z].*[.?]”?", instruction), instruction
        assert instruction.count("“") == instruction.count("”")


def test_an_id_is_enough_to_make_a_task_again(tasks):
    for task in tasks[:100]:
        again = build_generated(task.bundle.id)
        assert (again.bundle.sha256, again.reference) == (task.bundle.sha256, task.reference)


def test_by_default_no_task_has_a_held_out_app_or_the_structure_of_a_published_one(tasks):
    assert {app for task in tasks for app in task.apps} == set(APPS) - set(HELD_OUT_APPS)
    assert len(HELD_OUT_APPS) == 5

    def like_published(built):
        return footprint(built.task.checks, built.task.state) in published_footprints(built.app)

    assert not any(map(like_published, tasks))
    unrestricted = cuakit.Curriculum(apps=["mail"], unrestricted=True)
    assert any(like_published(unrestricted.build(index)) for index in range(100))


@pytest.mark.parametrize(
    ("name", "is_published"),
    [
        ("email.all.sender.attachment-add_label-archive", True),
        ("email.name-add_label-archive", True),
        ("email.superlative.received.sender-star", True),
        ("account.whole-create_label", True),
        ("email.all.sender.attachment-archive", False),
        ("email.name-star-archive", False),
    ],
)
def test_structures_are_compared_by_what_they_change(name, is_published):
    task = build_generated(f"gen-mail-{name}", 1).task
    assert (footprint(task.checks, task.state) in published_footprints("mail")) == is_published


def emails(built):
    return [email for email in built.task.state["emails"] if email["folder"] == "inbox"]


def targets(built):
    return {check["path"].split("/")[1] for check in built.task.checks}


@given(st.integers(1, 10**6))
def test_the_state_has_what_the_instruction_describes_and_distractors_that_miss_one_condition(seed):
    built = build_generated("gen-mail-email.all.sender.attachment-archive", seed)
    instruction = built.task.instruction
    found = Counter()
    for email in emails(built):
        is_sender = email["from"]["name"] in instruction
        has_the_rest = bool(email["attachments"]) != ("without an attachment" in instruction)
        assert (email["id"] in targets(built)) == (is_sender and has_the_rest)
        found[is_sender, has_the_rest] += 1
    assert found[True, True] >= 2
    assert found[True, False]
    assert found[False, True]


@given(st.integers(1, 10**6))
def test_a_superlative_has_one_winner_and_a_rival_that_fails_the_condition(seed):
    built = build_generated("gen-mail-email.superlative.received.sender-archive", seed)
    instruction = built.task.instruction
    is_newest = not re.search("oldest|earliest", instruction)
    ranked = sorted(emails(built), key=lambda email: email["timestamp"], reverse=is_newest)
    fitting = [email for email in ranked if email["from"]["name"] in instruction]
    assert targets(built) == {fitting[0]["id"]}
    assert ranked[0] not in fitting
    assert len({email["timestamp"][:10] for email in ranked}) == len(ranked)


def test_a_record_that_one_clause_names_is_not_renamed_for_another():
    for seed in range(1, 60):
        task = build_generated("gen-mail-email.all.label-star--label.name-recolor_label", seed).task
        assert set(re.findall("“(.*?)”", task.instruction)) <= {
            label["name"] for label in task.state["labels"]
        }


def reward_for(task, step):
    answer = {"text": step.get("text", ""), "status": step.get("status", "success")}
    return joint_score({"checks": task.checks, "harmless": []}, {}, answer)[0]


def test_right_answers_pay_and_wrong_ones_and_hedges_do_not(tasks):
    asked = [t.task for t in tasks if all(check["path"].startswith("$answer") for check in t.task.checks)]
    assert len(asked) > 20
    for task in asked:
        assert reward_for(task, task.reference[-1]) == 1, task.instruction
        assert reward_for(task, {"text": task.instruction}) == 0, task.instruction
        for name, steps in task.near_misses.items():
            assert name == "it is done all the same" or reward_for(task, steps[-1]) == 0, task.instruction


def test_a_request_to_decline_is_worded_like_its_feasible_twin():
    drafts = [draft(parse("gen-mail-email.name-archive-only_if.sender"), seed) for seed in range(1, 121)]
    assert 40 < sum(each.is_blocked for each in drafts) < 80

    def closings(is_blocked):
        return {each.instruction.split()[-2] for each in drafts if each.is_blocked == is_blocked}

    assert closings(True) == closings(False)


def test_no_request_to_decline_is_for_a_change_that_is_never_damage():
    build_generated("gen-food_delivery-restaurant.name-add_to_cart", 1)
    with pytest.raises(cuakit.InputError, match="gives no task"):
        build_generated("gen-food_delivery-restaurant.name-add_to_cart-only_if.cuisine", 1)


def test_a_value_to_look_up_is_in_the_named_record_and_not_in_the_instruction():
    built = build_generated("gen-mail-account.whole-set_signature.mail.email.body", 3)
    wanted = built.task.checks[0]["points"][0]["expected"]["$text"]
    assert wanted not in built.task.instruction
    (holder,) = (email for email in emails(built) if email["subject"] in built.task.instruction)
    assert wanted in holder["body"]


@pytest.mark.parametrize("level", LEVELS)
def test_apps_and_levels_can_be_chosen(level):
    curriculum = cuakit.Curriculum(apps=["kanban", "mail"], levels=[level])
    tasks = [curriculum.build(index) for index in range(12)]
    assert {task.task.level for task in tasks} == {level}
    assert {app for task in tasks for app in task.apps} == {"kanban", "mail"}


def test_the_same_seed_gives_the_same_bytes_in_any_process(tmp_path):
    def hashes(name, seed, hash_seed):
        flags = ("--count", 80, "--seed", seed, "--unrestricted", "--out", tmp_path / name)
        run("generate", *flags, env={"PYTHONHASHSEED": hash_seed, "TZ": f"UTC-{hash_seed}"})
        files = filter(lambda path: path.is_file(), (tmp_path / name).rglob("*"))
        return {path.name: hashlib.sha256(path.read_bytes()).digest() for path in files}

    first = hashes("a", 1, "1")
    assert hashes("b", 1, "2") == first
    assert hashes("a", 2, "1")["train.jsonl"] != first["train.jsonl"]
    rows = lines(tmp_path / "a/data/train.jsonl")
    assert all(row["id"] == f"{row['template_id']}-s{row['seed']}" and "canary" not in row for row in rows)
    assert cuakit_json("verify", "--dataset", tmp_path / "a")["faults"] == []


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--app", "mial"), "there is no app 'mial'"),
        (("--app", "erp"), "declares no catalog"),
        (("--level", "6"), "use 1 to 5"),
        (("--count", "0"), "from 1 up"),
        ((), "give a new folder"),
    ],
)
def test_bad_input_is_named_and_nothing_is_lost(flags, message, tmp_path):
    (tmp_path / "README.md").write_text("Mine")
    assert message in run("generate", "--out", tmp_path, *flags, status=2).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["Mine"]


def test_naming_a_held_out_app_is_allowed_and_said(tmp_path):
    assert "Held out" in run("generate", "--app", "grocery", "--count", 2, "--out", tmp_path).stderr


@given(
    st.lists(st.sampled_from("email . - -- name all sender star archive ask count only_if mail body".split()))
)
def test_any_id_gives_a_task_or_a_message(parts):
    name = f"gen-mail-{''.join(parts)}"
    try:
        made = build_generated(name, 1).template_id
    except cuakit.InputError as error:
        made = name if "generated task" in str(error) else str(error)
    assert made == name


@pytest.mark.parametrize(
    "name",
    [
        "email.all.starred-star",  # it would change what it chooses by
        "email.name-archive--email.name-star",  # nothing may follow a final operation
        "email.name-star-trash",
        "email.all.sender-ask.label",
        "email.all.label-count--account.whole-create_label",
    ],
)
def test_parts_that_would_get_in_each_others_way_are_refused(name):
    with pytest.raises(cuakit.InputError, match="do not fit together"):
        parse(f"gen-mail-{name}")


def test_the_navigator_closes_dialogs_and_takes_no_needless_step():
    board = Place([click("link", "Board")])
    first, second = (Place([click("link", name)], board, [click("button", "Close")]) for name in "AB")
    tab = Place([click("tab", "Comments")], second)
    navigator = Navigator({"kanban": board, "mail": ELSEWHERE})
    for place in (board, first, first, tab, board):
        navigator.go("kanban", place)
    assert [step["target"]["name"][0] for step in navigator.steps] == ["A", "Close", "B", "Comments", "Close"]
    navigator.go("mail", board)
    assert navigator.steps[5:] == [switch_to("mail"), *board.enter]


@pytest.mark.parametrize(
    ("modifiers", "is_plural", "expected"),
    [
        (["with a star", "from Ada"], False, "card from Ada with a star"),
        (["with a star", "with a cover"], False, "card with a star and a cover"),
        (["due today", "owned by Ada", "urgent {noun}"], False, "urgent card due today and owned by Ada"),
        (["that {is} late", "that {has} no owner"], True, "card that are late and have no owner"),
        (["without a star", "owned by Ada"], False, "card owned by Ada and without a star"),
    ],
)
def test_modifiers_come_in_the_order_of_english(modifiers, is_plural, expected):
    assert modified("card", modifiers, is_plural=is_plural) == expected


def test_a_catalogs_mistakes_are_all_named():
    parts = {"nouns": ("a", "b"), "called": "{name}", "listed": lambda record: ELSEWHERE}
    later = Kind("later", names=[f"{n} x" for n in Random(1).sample(range(10, 99), 20)], **parts)
    fields = [Link("parent", later), Number("size", range(5)), Choice("kind", "abc")]
    kind = Kind("thing", names=["Plan", "Plan B"], fields=fields, **parts)

    @kind.operation("paint {it} {colour}", sets=Choice("color", "abc"))
    def paint(record, color):
        return Change(ELSEWHERE, [], [value("", "", color)])

    catalog = Catalog(kinds=[kind, later], state=dict, starts=[Start("/", ELSEWHERE, str)], where="")
    said = json.dumps(list(catalog.faults()))
    for words in (
        "part of another",
        "17 names",
        "'kind' already",
        "not one of the kind's",
        "placeholders",
        "before it",
        "26 values",
    ):
        assert words in said
    assert list(replace(catalog, kinds=[later]).faults()) == ["it needs a start and an operation"]
