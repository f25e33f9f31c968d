"""The models of stored files: their schemas, their migrations, and what they say of damage."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st

import cuakit
from cuakit.core.errors import InputError
from cuakit.dataset.datasets import builtin_root
from cuakit.formats.run import RESULT, read_result
from cuakit.formats.schema import MODELS, load_schema, schema_faults
from cuakit.formats.states import STATES, Prepared, States
from cuakit.formats.versions import Format

RELEASES = sorted(Path(__file__).with_name("released").glob("*/stored.tar.gz"))
FILES = {
    "result": "results.jsonl",
    "run": "run.json",
    "states": "states.json",
    "process": "process.json",
    "receipt": "receipts.jsonl",
    "provenance": "provenance.json",
    "lock": "lock.json",
}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(st.characters()), inner, max_size=3),
    max_leaves=6,
)
PASSED = cuakit.Result(task_id="a", split="s", outcome="passed", reward=1.0, bundle_sha256="0" * 64)


@dataclass
class Size:
    pixels: list[int]


SIZE = Format(
    Size,
    "a size",
    "write it again",
    migrations=[
        lambda first: {"size": f"{first['width']}x{first['height']}"},
        lambda second: {"pixels": [int(side) for side in second["size"].split("x")]},
    ],
)


def documents(path):
    return map(json.loads, path.read_text().splitlines() if path.suffix == ".jsonl" else [path.read_text()])


def test_the_schema_files_are_those_of_the_models():
    folder = Path(cuakit.__file__).with_name("schemas")
    written = {path.stem: json.loads(path.read_text()) for path in folder.glob("*.json")}
    assert written == {name: load_schema(name) for name in MODELS}, "run scripts/schemas"
    for name in MODELS:
        jsonschema.Draft202012Validator.check_schema(load_schema(name))


@pytest.mark.parametrize("archive", RELEASES, ids=lambda path: path.parent.name)
@pytest.mark.parametrize("name", FILES)
def test_what_a_release_stored_is_read_and_fits_its_schema(tmp_path, archive, name):
    shutil.unpack_archive(archive, tmp_path, filter="data")
    found = [document for path in tmp_path.rglob(FILES[name]) for document in documents(path)]
    assert found
    for document in found:
        again = json.loads(MODELS[name].dump(MODELS[name].read(document, name)))
        assert schema_faults(name, document, name) == schema_faults(name, again, name) == []
        assert {key: again[key] for key in document} == document


def test_the_built_dataset_fits_the_schemas():
    root = builtin_root()
    files = {
        "provenance": "provenance.json",
        "lock": "environment/lock.json",
        "receipt": "validation/receipts.jsonl",
    }
    for name, file in files.items():
        assert [fault for each in documents(root / file) for fault in schema_faults(name, each, file)] == []


@pytest.mark.parametrize(
    "document",
    [
        {"schema_version": 1, "width": 3, "height": 4},
        {"schema_version": 2, "size": "3x4"},
        {"schema_version": 2.0, "size": "3x4"},
        {"schema_version": 3, "pixels": [3, 4], "added_later": True},
    ],
)
def test_every_earlier_version_is_migrated(document):
    assert SIZE.document(SIZE.read(document, "file")) == {"schema_version": 3, "pixels": [3, 4]}


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"schema_version": 4}, "has schema_version 4; upgrade cua-bench-kit"),
        ({"pixels": []}, "is not a size .it has no valid schema_version.; write it again"),
        ({"schema_version": 1}, "is not a size .*width.*; write it again"),
        ({"schema_version": 3, "pixels": ["3"]}, r"is not a size .*pixels\[0\].*; write it again"),
    ],
)
def test_what_cannot_be_read_is_named(document, message):
    with pytest.raises(InputError, match=f"^file: {message}"):
        SIZE.read(document, "file")


def test_a_new_result_has_the_formats_version():
    assert PASSED.schema_version == RESULT.version


@given(st.sampled_from(sorted(PASSED.to_dict())), JSON)
def test_a_result_with_any_field_changed_is_read_or_refused(name, value):
    try:
        message, result = None, read_result(PASSED.to_dict() | {name: value}, "line")
    except InputError as error:
        message = str(error)
    assert message.startswith("line: ") if message else result.to_dict().keys() == PASSED.to_dict().keys()


@given(st.dictionaries(st.text(), st.binary(), max_size=3), st.text(st.characters()))
def test_states_come_back_as_they_were_written(files, text):
    text = json.loads(json.dumps(text))  # JSON joins the halves of a surrogate pair
    states = States(
        {"mail": {"initial_state": {}, "current_state": {text: text}}}, Prepared({"mail": text}, files)
    )
    assert STATES.parse(STATES.dump(states), "file") == states
