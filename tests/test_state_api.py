"""The state API as observed upstream, and the views through which apps read and write a state."""

import copy
import subprocess
import sys
import threading

import pytest
import requests
from hypothesis import given
from hypothesis import strategies as st

from cuakit.apps.host import listen, standalone
from cuakit.apps.store import MAX_STATE_BYTES, merged
from cuakit.apps.web import Alias, Id, Instant, ListOf, MapOf, Maybe, OneOf
from cuakit.apps.web.records import as_field
from cuakit.authoring import NOW
from tests.support.bundles import mail_bundle

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from("id n at old tags kind notes ui map x".split()), inner)
    ),
)
OBJECTS = st.dictionaries(st.sampled_from(["notes", "ui", "map", "x"]), JSON)
NOTE = {"id": Id(), "n": 0, "at": Alias(Maybe(Instant()), "old"), "tags": [""], "kind": OneOf("a", "b")}
SHAPE = as_field(
    {"notes": ListOf(NOTE, [{"id": "first"}]), "ui": {"n": 5, "kind": "plain"}, "map": MapOf(NOTE)}
)


@pytest.fixture(scope="module")
def origin():
    server = listen(standalone("mail"))
    threading.Thread(target=server.run, daemon=True).start()
    return f"http://127.0.0.1:{server.effective_port}"


def test_set_set_current_and_reset(origin):
    def post(**body):
        return requests.post(f"{origin}/post?sid=a.b/c", json=body).json()

    def go():
        return requests.get(f"{origin}/go?sid=abc").json()

    nothing = {"initial_state": {}, "current_state": {}, "state_diff": {}}
    assert go() == nothing
    assert requests.get(f"{origin}/state?sid=abc").json() == {
        "stored_state": None,
        "has_custom_state": False,
        "sid": "abc",
    }
    first = {"z": {"a": 1, "b": [1]}, "zero": 0, "empty": [], "gone": 1, "one": 1}
    assert post(state=first)["state"] == first
    assert post(action="set_current", merge=True, state={"z": {"b": [2]}})["state"]["z"] == {"a": 1, "b": [2]}
    second = {"z": None, "zero": 1, "empty": [1], "new": 2, "one": True}
    assert post(action="set", state=second)["success"] is True
    assert (go()["initial_state"], list(go()["current_state"])) == (first, list(second))
    assert go()["state_diff"] == {
        "z": {"modified": None},
        "zero": {"added": 1},
        "empty": {"modified": [1]},
        "new": {"added": 2},
        "one": {"modified": True},
    }
    post(action="reset")
    assert go() == nothing


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b"[]", 400),
        (b'{"action": "x"}', 400),
        (b'{"state": {"a": NaN}}', 400),
        (b"[" * 10**5, 413),
    ],
    ids=range(5),
)
def test_bad_posts_are_refused(origin, body, status):
    answer = requests.post(f"{origin}/post?sid=bad", data=body)
    assert (answer.status_code, "error" in answer.json()) == (status, True)


def test_a_state_past_the_size_limit_is_refused(origin):
    assert (
        "larger than"
        in requests.post(f"{origin}/post?sid=big", data=bytes(MAX_STATE_BYTES + 1)).json()["error"]
    )


def test_uploads_are_served_as_attachments(origin):
    (file,) = requests.post(
        f"{origin}/upload?sid=u", files={"file": ("a b.html", b"<p>", "text/html")}
    ).json()["files"]
    assert (file["original_name"], file["size"], file["url"]) == (
        "a b.html",
        3,
        f"/files/u/{file['stored_name']}",
    )
    answer = requests.get(origin + file["url"])
    assert (answer.content, answer.headers["Content-Disposition"].split(";")[0]) == (b"<p>", "attachment")


def test_a_materialized_reward_runs_with_no_kit_around_it(origin, tmp_path):
    requests.post(f"{origin}/post?sid=plain", json={"state": {"emails": [{"starred": True}]}})
    script = mail_bundle("t").materialized({"GMAIL": origin}).files["reward.py"]
    script = script.replace(b'open("/tmp/task_web_sid").read()', b'"plain"')
    assert subprocess.run([sys.executable, "-"], input=script, capture_output=True).stdout == b"REWARD: 1.0\n"


@given(OBJECTS, OBJECTS)
def test_merging_is_idempotent_and_leaves_its_inputs(base, patch):
    before = copy.deepcopy((base, patch))
    once = merged(base, patch)
    assert (merged(once, patch), (base, patch)) == (once, before)
    assert once.keys() == base.keys() | patch.keys()


@given(OBJECTS)
def test_any_state_reads_as_well_formed_and_writing_it_back_changes_nothing(raw):
    before = copy.deepcopy(raw)
    state = SHAPE.parse(raw, lambda: None)
    for note in (*state.notes, *state.map):
        assert isinstance(note.id, str)
        assert isinstance(note.n, int | float)
        assert note.kind in ("a", "b")
        assert all(isinstance(tag, str) for tag in note.tags)
        note.update(n=note.n, at=note.at, kind=note.kind, tags=note.tags)
    state.ui.n = state.ui.n
    assert raw == before


@given(OBJECTS)
def test_a_write_touches_its_own_key_alone(raw):
    before = copy.deepcopy(raw)
    SHAPE.parse(raw, lambda: None).notes.append({"id": "new", "at": NOW}).tags.add("t")
    old = before["notes"] if isinstance(before.get("notes"), list) else [{"id": "first"}]
    assert raw == before | {"notes": [*old, {"id": "new", "at": "2026-03-11T10:30:00.000Z", "tags": ["t"]}]}


def test_the_first_write_under_a_missing_key_stores_its_whole_default():
    raw = {}
    SHAPE.parse(raw, lambda: None).ui.n = 6
    assert raw == {"ui": {"n": 6, "kind": "plain"}}
