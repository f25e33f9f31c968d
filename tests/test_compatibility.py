"""What a release offered still works, and what users stored with it still opens. `released/write.py` makes the pins."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
import requests

from cuakit.cli.parser import build_parser
from tests.released import interface
from tests.support.commands import CUAKIT, cuakit, cuakit_json, lines

RELEASES = sorted(path.parent for path in Path(__file__).with_name("released").glob("*/stored.tar.gz"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request):
    return request.param


@pytest.fixture
def stored(release, tmp_path):
    shutil.unpack_archive(release / "stored.tar.gz", tmp_path, filter="data")
    return tmp_path


def removals(release, name, now):
    pinned = json.loads((release / f"{name}.json").read_text())
    return list(interface.removals(pinned, json.loads(json.dumps(now))))


def test_the_first_release_is_pinned():
    assert "aea7c89" in [release.name for release in RELEASES]


def test_python_names_and_signatures_only_grow(release):
    assert removals(release, "python", interface.python_names()) == []


def test_commands_and_flags_only_grow(release):
    assert removals(release, "commands", interface.command_tree(build_parser())) == []


def test_routes_only_grow(release):
    with subprocess.Popen([*CUAKIT, "serve", "--json", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            address = json.loads(server.stdout.readline())
            token = {"Authorization": f"Bearer {address['token']}"}
            document = requests.get(f"{address['url']}/openapi.json", headers=token).json()
        finally:
            server.terminate()
    assert removals(release, "openapi", interface.without_prose(document)) == []


@pytest.mark.parametrize(
    ("later", "breaks"),
    [
        (lambda a, b=1, *, c=2, d=3: None, False),
        (lambda a=0, b=1, e=5, *, c=2: None, False),
        (lambda a, *, c=2: None, True),
        (lambda a, e=5, b=1, *, c=2: None, True),
        (lambda a, b=7, *, c=2: None, True),
        (lambda a, b=1, *, c=2, d: None, True),
    ],
)
def test_the_comparison_tells_an_addition_from_a_break(later, breaks):
    first = interface._parameters(lambda a, b=1, *, c=2: None)
    assert any(interface.removals(first, interface._parameters(later))) == breaks


@pytest.mark.parametrize("name", ["run", "built-in-run"])
def test_a_run_opens_and_regrades(stored, name):
    run = stored / name
    regraded = cuakit_json("regrade", run)
    assert (regraded["changed"], regraded["passed"]) == ([], 2)
    assert cuakit_json("compare", run, regraded["run"])["pass_rate"]["difference"] == 0
    cuakit("report", run, "--out", stored / "report")
    cuakit("audit", run, "--strict")
    cuakit("export", "chat", run, "--out", stored / "chat")


def test_a_built_dataset_verifies_and_plays(stored):
    dataset = stored / "dataset"
    assert "proven on other code of mail, work_boards" in cuakit("verify", "--dataset", dataset).stdout
    played = cuakit_json("run", "--dataset", dataset, "--agent", "reference", "--out", stored / "again")
    assert played["passed"] == 2
    skipping = cuakit_json("list", "--dataset", dataset, "--skip-broken", stored / "receipts")
    assert len(skipping) == len(lines(stored / "receipts/receipts.jsonl")) == 2


def test_task_sources_build_and_prove(stored):
    assert cuakit_json("build", stored / "dataset", "--prove")["proven"] == 2
