"""What the config `hard` promises. tests/test_proofs.py plays a sample of it."""

import base64
import importlib
import re
import sys
from collections import Counter
from statistics import median

import datasets
import pytest

import cuakit
from cuakit.compile.sources import find_sources
from cuakit.dataset.datasets import builtin_root
from tests.support.sampling import sample

ROOT = builtin_root()
ROWS = {task.id: task.row for task in cuakit.tasks(config="hard")}
SOURCES = {source.id: source for source in find_sources(ROOT / "tasks", "hard")}
PHENOMENA = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs/hard.md").read_text().split("\n## ")[1], re.MULTILINE)
PROVEN_VARIANTS = (1, 2, 3)


@pytest.fixture(scope="module")
def company():
    next(iter(SOURCES.values())).build()
    package = next(name for name in sys.modules if name.endswith("._company"))
    return importlib.import_module(package)


def test_sixty_long_proven_tasks(tmp_path):
    rows = list(ROWS.values())
    lengths = [row["reference_length"] for row in rows]
    assert len(rows) == 60
    assert median(lengths) >= 60
    assert sum(length > 120 for length in lengths) >= 10
    assert sum(len(row["apps"]) >= 3 for row in rows) >= 30
    assert {(row["proven"], row["clock_independent"], row["pixel_reward"]) for row in rows} == {
        (True, True, 1)
    }
    loaded = datasets.load_dataset(str(ROOT), "hard", cache_dir=str(tmp_path))
    assert [row for split in loaded.values() for row in split] == rows


def test_each_documented_phenomenon_is_in_six_tasks():
    counts = Counter(tag for row in ROWS.values() for tag in row["phenomena"])
    assert counts.keys() == set(PHENOMENA)
    assert min(counts.values()) >= 6


@pytest.mark.parametrize("name", SOURCES)
def test_a_task_has_what_its_phenomena_need(name):
    built = SOURCES[name].build()
    task, tags = built.task, set(built.task.phenomena)
    checkpoints = [point for check in task.checks for point in check["points"] if point["weight"]]
    only_answers = all(check["path"].startswith("$answer") for check in task.checks)
    assert len(tags) >= 3
    assert task.detours
    assert task.guesses
    assert only_answers == bool(tags & {"question", "decline"})
    assert only_answers or len(checkpoints) >= 8
    assert ("decline" in tags) == (task.reference[-1].get("status") == "infeasible")
    assert ("injection" in tags) == bool(task.obeyed_if)
    assert task.rules or not tags & {"news_midway", "ask_colleague"}
    has_scan = any(b"data:image/svg+xml;base64" in data for data in built.bundle.files.values())
    assert has_scan or not ROWS[name]["needs_screenshots"]
    assert ROWS[name]["needs_screenshots"] == ("picture" in tags)


def test_no_phrase_marks_out_the_requests_to_decline():
    def phrases(row):
        words = re.findall(r"\w+", row["instruction"].lower())
        return set(zip(words, words[1:], words[2:], strict=False))

    counts = {True: Counter(), False: Counter()}
    for row in ROWS.values():
        counts["decline" in row["phenomena"]].update(phrases(row))
    assert [phrase for phrase, count in counts[True].items() if count > 2 and not counts[False][phrase]] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name, row in ROWS.items() if "decline" in row["phenomena"]])
def test_a_request_to_decline_has_a_feasible_twin_among_its_proven_variants(name):
    assert any("decline" not in SOURCES[name].build(seed).task.phenomena for seed in PROVEN_VARIANTS)


@pytest.mark.slow
@pytest.mark.parametrize("name", sample(SOURCES, 6, "answers"))
def test_variants_change_the_answer(name):
    published = SOURCES[name].build().task.checks
    assert published not in [SOURCES[name].build(seed).task.checks for seed in PROVEN_VARIANTS]


def test_every_app_has_the_same_people_and_the_same_records_each_time(company):
    directory = company.COMPANY
    for app in company.App.__subclasses__():
        state = app().state()
        assert state == app().state()
        assert len(str(state)) > 40_000, app.name
        assert directory.me.first in str(state)
        assert app(type(directory)(seed=2)).state() != state
    for app in (
        company.Sales,
        company.Payments,
        company.Sheets,
        company.Wiki,
        company.Drive,
        company.Documents,
    ):
        written = str(app().state())
        assert [each.name for each in directory.customers if each.name not in written] == []


def test_a_scan_holds_no_text(company):
    drawing = base64.b64decode(company.scan(["Total 4711"]).partition(",")[2]).decode()
    assert ("4711" in drawing, "<text" in drawing, drawing.count("<use")) == (False, False, 9)
    with pytest.raises(ValueError, match="cannot show '€'"):
        company.scan(["5 €"])
