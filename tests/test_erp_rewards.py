"""The ERP's reward on made-up books, and its config on a machine that lacks the ERP."""

import copy
import os

import datasets
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cuakit
from cuakit.authoring import point
from cuakit.authoring.books import changed, made, may_add, may_change, posted, stocked
from cuakit.authoring.scripts.books_reward import score
from cuakit.dataset.datasets import builtin_root
from tests.support.commands import cuakit as run
from tests.support.commands import cuakit_json, lines


def move(debit, credit, amount=100, *, state="posted", date="2026-02-28", source="entry"):
    sides = ((debit, amount), (credit, -amount))
    entries = [{"account": account, "party": None, "amount": value} for account, value in sides]
    return {"state": state, "date": date, "source": source, "lines": entries}


BEFORE = {
    "moves": {"1": move("6400", "6700")},
    "invoices": {"1": {"reference": "A", "state": "draft"}, "2": {"reference": "B", "state": "posted"}},
    "stock_moves": {},
}
RIGHT = move("6400", "6700")
RECLASS = {
    "checks": [posted("moved", "2026-02", {"6400": 100, "6700": -100}, source="entry")],
    "harmless": [],
}


def books(*moves, **tables):
    after = copy.deepcopy(BEFORE)
    after["moves"] |= {str(number): each for number, each in enumerate(moves, 2)}
    return after | {name: after[name] | records for name, records in tables.items()}


@pytest.mark.parametrize(
    ("after", "reward"),
    [
        pytest.param(books(), 0, id="an entry that was already there"),
        pytest.param(books(RIGHT), 1, id="right"),
        pytest.param(books(move("6400", "6700", 60), move("6400", "6700", 40)), 1, id="in two parts"),
        pytest.param(books(move("6100", "1000"), move("1000", "6100"), RIGHT), 1, id="a mistake reversed"),
        pytest.param(books(move("6400", "1900")), 0, id="a plug"),
        pytest.param(books(RIGHT | {"state": "draft"}), 0, id="a draft"),
        pytest.param(books(RIGHT | {"date": "2026-03-01"}), 0, id="another month"),
        pytest.param(books(RIGHT | {"source": "invoice"}), 0, id="another kind of document"),
        pytest.param(books(RIGHT, RIGHT), 0, id="twice"),
        pytest.param(books(RIGHT, RIGHT | {"source": "statement"}), 0, id="twice, by two kinds of document"),
        pytest.param(books(RIGHT, move("1900", "1000")), 0.5, id="and a plug"),
        pytest.param(books(RIGHT, RIGHT | {"state": "draft"}), 0.5, id="and a draft left over"),
        pytest.param(
            books(RIGHT, invoices={"2": {"reference": "B", "state": "cancelled"}}), 0.5, id="and history"
        ),
        pytest.param(books(RIGHT) | {"invoices": {}}, 0.25, id="and two records removed"),
        pytest.param(books(RIGHT, invoices={"3": {"state": "cancelled"}}), 1, id="and a document made void"),
    ],
)
def test_what_a_posting_pays(after, reward):
    assert score(RECLASS, BEFORE, after)[0] == reward


def test_documents_count_only_for_what_the_episode_did():
    is_posted = point("posted", {"state": "posted"})
    spec = {
        "checks": [made("invoices", is_posted), changed("invoices", {"reference": "A"}, is_posted)],
        "harmless": [],
    }
    posted_a, new = {"1": {"reference": "A", "state": "posted"}}, {"3": {"reference": "C", "state": "posted"}}
    renamed = {"1": {"reference": "Z", "state": "posted"}}
    outcomes = [{}, posted_a, new, posted_a | new, renamed | new, posted_a | new | {"4": new["3"]}]
    assert [score(spec, BEFORE, books(invoices=each))[0] for each in outcomes] == [0, 0.5, 0.5, 1, 0.5, 0.5]
    spec["harmless"] = [
        may_change("invoices", {"reference": "A"}, "reference"),
        may_add("invoices", new["3"]),
    ]
    assert [score(spec, BEFORE, books(invoices=each))[0] for each in outcomes[-2:]] == [1, 1]


def test_stock_is_judged_by_what_left_the_warehouse():
    def moved(*ways):
        moves = {
            str(number): {"product": code, "quantity": 5, "from_location": "Storage Zone", "to_location": to}
            for number, (code, to) in enumerate(ways)
        }
        return score(
            {"checks": [stocked("lost", {"P": -5})], "harmless": []}, BEFORE, books(stock_moves=moves)
        )[0]

    lost = ("P", "Lost and Found")
    assert [moved(lost), moved(("P", "Output Zone")), moved(lost, ("Q", "Customer"))] == [1, 0, 0.5]


ACCOUNTS = st.sampled_from(["6400", "6700", "1900"])
MOVES = st.builds(
    move, ACCOUNTS, ACCOUNTS, st.sampled_from([50, 100]), state=st.sampled_from(["draft", "posted"])
)


@given(st.lists(MOVES, max_size=4))
def test_only_the_right_balances_pass(moves):
    entries = [line for each in moves for line in each["lines"]]
    balances = [
        sum(line["amount"] for line in entries if line["account"] == code) for code in ("6400", "6700")
    ]
    right = balances == [100, -100] and all(each["state"] == "posted" for each in moves)
    assert (score(RECLASS, BEFORE, books(*moves))[0] == 1) == right


def test_the_config_is_published_and_proven():
    rows = [task.to_dict() for task in cuakit.tasks(config="erp")]
    assert (len(rows), len(cuakit.tasks()), len(cuakit.tasks(builtin_root() / "tasks"))) == (19, 75, 75)
    assert {row["level"] for row in rows} == set(range(1, 8))
    assert all(row["proven"] and max(row["near_miss_rewards"]) < 1 for row in rows)
    loaded = datasets.load_dataset(str(builtin_root()), "erp")
    assert sorted(name for split in loaded.values() for name in split["id"]) == sorted(
        row["id"] for row in rows
    )


def test_without_the_erp_its_tasks_say_how_to_get_it(tmp_path):
    lacking = {"CUAKIT_ERP_HOME": str(tmp_path / "erp")}
    run("verify", "--config", "erp", env=lacking)
    selected = ("--config", "erp", "--task-filter", "erp-pay-bill")
    run("run", *selected, "--agent", "idle", "--out", tmp_path / "run", env=lacking, status=3)
    (result,) = lines(tmp_path / "run" / "results.jsonl")
    assert (result["outcome"], result["reward"]) == ("unsupported", None)
    assert "cuakit install erp" in result["failure"]["message"]
    assert "npm" in run("install", "erp", env=lacking | {"PATH": os.devnull}, status=2).stderr


def test_variants_of_the_config_are_built_only_when_asked_for(tmp_path):
    made_up = cuakit_json("build", builtin_root(), "--config", "erp", "--variants", 2, "--out", tmp_path)
    published = {task.row["template_id"]: task.instruction for task in cuakit.tasks(config="erp")}
    variants = cuakit.tasks(tmp_path, config="erp")
    assert made_up["tasks"] == len(variants) == 38
    assert all(task.instruction != published[task.row["template_id"]] for task in variants)
