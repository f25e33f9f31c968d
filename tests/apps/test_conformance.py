"""Each check of `cuakit.testing` passes a sound app, and fails the same app with one fault put in."""

import subprocess
import sys

import pytest

import cuakit
from cuakit import testing
from cuakit.apps.web import DamageRules, Id, Screen, Site

STATE = {
    "notes": [{"id": "n1", "text": "Milk", "pinned": False}, {"id": "n2", "text": "Tea", "pinned": False}]
}
PAGE = """<a href="/archive">Archive</a>
{% for note in state.notes %}<form {{ on.submit("rename", note_id=note.id) }}>{{ note.text }}<input name="text"></form>
<button {{ on.click("pin", note_id=note.id) }}>Pin</button>{% endfor %}"""


def rename(ctx, note_id):
    ctx.state.notes.find(note_id).text = ctx.form.text("text", required="Enter some text.")


def pin(ctx, note_id):
    note = ctx.state.notes.find(note_id)
    note.pinned = not note.pinned


def show(ctx):
    return Screen("page.html", "Notes")


def rename_back(app, rng):
    old = app.state["notes"][0]["text"]
    app.do("rename", note_id="n1", form={"text": "A slip"})
    yield
    app.do("rename", note_id="n1", form={"text": old})


def unpin(app, rng):
    app.do("pin", note_id="n2")
    yield
    app.do("pin", note_id="n2")


def notes(
    folder,
    *,
    page=PAGE,
    show=show,
    visit=None,
    bookkeeping=(),
    reversals=(rename_back, unpin),
    final=(),
    **actions,
):
    (folder / "templates").mkdir(exist_ok=True)
    (folder / "templates/page.html").write_text(page)
    shape = {"notes": [{"id": Id(), "text": "", "pinned": False, "edits": 0}], "visits": 0}
    site = Site(folder, title="Notes", shape=shape, needs=(), damage=DamageRules(bookkeeping=bookkeeping))
    site.page("/", visit=visit)(show)
    site.page("/archive")(show)
    site.actions |= {"rename": rename, "pin": pin} | actions
    return testing.AppUnderTest(site, [STATE], reversals=reversals, final=dict(final))


def show_first(ctx):
    return Screen("page.html", ctx.state.notes[0].text)


def count_visit(ctx):
    ctx.state.visits += 1


def show_and_count(ctx):
    count_visit(ctx)
    return show(ctx)


def show_and_tamper(ctx):
    ctx.session.current["seen"] = True
    return show(ctx)


def rename_to_number(ctx, note_id):
    ctx.state.notes.find(note_id).text = str(int(ctx.form.text("text")))


def pin_by_rewriting(ctx, note_id):
    ctx.state.notes = [
        {"id": note.id, "text": note.text, "pinned": not note.pinned} for note in ctx.state.notes
    ]


def pin_and_count(ctx, note_id):
    pin(ctx, note_id)
    ctx.state.notes.find(note_id).edits += 1


def pin_in_public(ctx, note_id):
    pin(ctx, note_id)
    ctx.cannot_be_undone("notes", note_id)


def does_nothing(app, rng):
    yield


def never_yields(app, rng):
    app.do("pin", note_id="n2")


def is_refused(app, rng):
    app.do("rename", note_id="n1")
    yield


FAULTS = [
    (testing.check_empty_state, {"show": show_first}, "raised IndexError"),
    (testing.check_empty_state, {"page": "Nothing to do"}, "has no control and no link"),
    (
        testing.check_empty_state,
        {"page": f'{PAGE}<img src="https://example.com/a.png">'},
        "cannot load offline",
    ),
    (testing.check_loading, {"visit": count_visit}, "opening '/' changed the state"),
    (testing.check_loading, {"show": show_and_count}, "a screen may not write to the state"),
    (testing.check_loading, {"show": show_and_tamper}, "changed the state"),
    (testing.check_odd_input, {"rename": rename_to_number}, "the action rename .* raised ValueError"),
    (testing.check_odd_input, {"page": PAGE.replace("note.text", "note.text|safe")}, "became markup"),
    (
        testing.check_odd_input,
        {"page": PAGE.replace("note.text", "note.raw().text.upper()")},
        "drawing .* raised",
    ),
    (testing.check_odd_input, {"page": '<a href="/">Home</a>'}, "no control to use"),
    (testing.check_unknown_fields, {"pin": pin_by_rewriting}, "pin dropped an unknown field from notes/n1"),
    (testing.check_reversals, {"pin": pin_and_count}, "unpin left damage .* changed notes/n2/edits"),
    (testing.check_reversals, {"pin": pin_in_public}, "irreversible notes/n2"),
    (testing.check_reversals, {"reversals": [does_nothing]}, "must change the state"),
    (testing.check_reversals, {"reversals": [never_yields]}, "and then yield once"),
    (testing.check_reversals, {"reversals": [is_refused]}, "rename was refused: Enter some text"),
    (testing.check_reversal_coverage, {"reversals": [unpin]}, "rename can do damage"),
    (testing.check_reversal_coverage, {"final": {"shred": "it is for good"}}, "`final` names shred"),
]


@pytest.mark.parametrize(("check", "fault", "message"), FAULTS)
def test_a_fault_is_found(tmp_path, check, fault, message):
    check(notes(tmp_path))
    with pytest.raises(testing.ConformanceError, match=message):
        check(notes(tmp_path, **fault))


def test_every_check_has_a_fault_here():
    assert {check for check, *_ in FAULTS} == set(testing.CHECKS)


def test_declared_bookkeeping_and_final_actions_pass(tmp_path):
    assert testing.check_reversals(notes(tmp_path, pin=pin_and_count, bookkeeping=["notes/*/edits"])) == 10
    assert (
        testing.check_reversal_coverage(notes(tmp_path, reversals=[unpin], final={"rename": "for good"})) == 2
    )


def test_what_cannot_be_checked_is_refused(tmp_path):
    with pytest.raises(cuakit.InputError, match="at least one starting state"):
        testing.AppUnderTest("mail", [])
    with pytest.raises(cuakit.InputError, match="holds no tasks of an installed app"):
        testing.task_states(tmp_path)
    with pytest.raises(cuakit.InputError, match="test it in a browser"):
        testing.HeadlessApp("erp", {})


def test_the_checks_need_no_test_library_and_no_assert_statement():
    code = """import sys
from cuakit import testing
print({"pytest", "hypothesis"} & set(sys.modules))
testing.check_reversal_coverage(testing.AppUnderTest("mail", [{}], final={"shred": ""}))"""
    done = subprocess.run([sys.executable, "-O", "-c", code], capture_output=True, text=True)
    assert (done.stdout, "ConformanceError: mail: `final` names shred" in done.stderr) == ("set()\n", True)
