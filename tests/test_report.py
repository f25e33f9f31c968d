"""`cuakit report`, opened from disk in Chromium."""

import csv
import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from playwright.sync_api import expect, sync_playwright

from cuakit.analysis.report.changes import changes
from cuakit.core.text import dump_lines
from cuakit.surfaces.browser.locate import find_chromium
from tests.support.commands import cuakit, cuakit_json, lines
from tests.support.runs import made_up, released, result

pytestmark = pytest.mark.slow

MARKUP = "</script><img src=x onerror=alert(1)><b>bold</b> | [link](http://outside.test) <!-- \u2028 {data} /*script*/"


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium())


@pytest.fixture
def open_report(browser):
    """Whatever a test does, the page must make no error, dialog or request beyond the disk."""
    page, troubles = browser.new_page(), []
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("console", lambda message: troubles.append(message.text))
    page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url.startswith("file:") or troubles.append(request.url))
    expect.set_options(timeout=30_000)

    def go(path, view=""):
        page.goto(f"{Path(path).as_uri()}#{view}")
        return page

    yield go
    page.close()
    assert troubles == []


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """The first release's run, moved to an awkward place, with markup wherever a model or a script has a say."""
    run = released(tmp_path_factory.mktemp("report") / "a #1 é")
    path = run / "episodes/b/1/trajectory.json"
    trajectory = json.loads(path.read_text())
    trajectory["steps"][1] |= {"message": f"I have starred it. {MARKUP}", "reasoning_content": MARKUP}
    path.write_text(json.dumps(trajectory))
    (run / "episodes/c/1/evidence/stdout.txt").write_text(MARKUP)
    item = {"text": "It is starred", "weight": 1, "holds": True, "reason": MARKUP}
    verdict = {"model": "eye", "score": 1, "integrity": True, "items": [item], "checks": [], "error": None}
    (run / "episodes/b/2/judge-0.json").write_text(json.dumps(verdict))
    results = lines(run / "results.jsonl")
    results[1]["checkpoints"] = [{"name": f"=1+1 {MARKUP}", "passed": False, "weight": 0.63}]
    results[2]["failure"]["message"] = f"@SUM(A1) {MARKUP}"
    (run / "results.jsonl").write_bytes(dump_lines(results))
    assert cuakit("report", run).stdout == f"Report: {run / 'report/index.html'}\n"
    return run


def first_cells(page):
    return page.locator("tbody td:first-child .title")


def test_the_headline_and_the_task_table(run, open_report):
    page = open_report(run / "report/index.html")
    for words in ("50.0%", "95% interval 15.0% to 85.0%", "33.3% to 66.7% with the 2 ungraded"):
        expect(page.locator(".stat").first).to_contain_text(words)
    expect(page.locator(".curves circle")).to_have_count(4)
    light = page.screenshot()
    page.get_by_label("Light or dark").click()
    assert page.screenshot() != light
    page.keyboard.press("2")
    page.get_by_role("button", name="Reward", exact=True).click()
    expect(first_cells(page)).to_have_text(["b", "a", "c"])
    page.get_by_label("result").select_option("never graded")
    expect(first_cells(page)).to_have_text(["c"])
    page.reload()
    expect(first_cells(page)).to_have_text(["c"])


def test_the_viewer_is_driven_by_the_keyboard_and_shows_markup_as_text(run, open_report):
    page = open_report(run / "report/index.html", "episodes")
    for key in ("/", "b", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("h1")).to_have_text("b #1")
    assert page.locator(".said").all_text_contents() == [MARKUP, f"I have starred it. {MARKUP}"]
    expect(page.locator(".check")).to_contain_text("<b>bold</b>")
    expect(page.locator(".change")).to_have_text("emails[m1].starredtrue")
    expect(page.locator(".aside .badge")).to_have_text("false_success")

    picture = page.locator("main img")
    expect(picture).to_have_js_property("naturalWidth", 640)
    shot, spot = picture.bounding_box(), page.locator(".spot").bounding_box()
    drawn = [
        (spot[at] + spot[side] / 2 - shot[at]) * 640 / shot["width"]
        for at, side in (("x", "width"), ("y", "height"))
    ]
    click = json.loads((run / "episodes/b/1/trajectory.json").read_text())["steps"][1]["tool_calls"][0]
    assert drawn == pytest.approx(click["extra"]["point"], abs=1)

    page.keyboard.press("ArrowRight")
    assert (picture.get_attribute("src")[-7:], page.locator(".spot").count()) == ("002.png", 0)
    page.keyboard.press("t")
    expect(page.locator("pre.page")).to_contain_text("Quarterly numbers")
    page.keyboard.press("j")
    expect(page.locator("h1")).to_have_text("b #2")
    expect(page.locator(".card", has_text="Judge: 1.00")).to_contain_text("<b>bold</b>")
    page.keyboard.press("Escape")
    expect(first_cells(page)).to_have_text(["b #1", "b #2"])


def test_failures_stand_apart_with_their_evidence(run, open_report):
    page = open_report(run / "report/index.html", "failures")
    expect(first_cells(page)).to_have_text(["c #1", "c #2"])
    first_cells(page).first.click()
    expect(page.locator(".evidence")).to_contain_text("ZeroDivisionError")
    assert MARKUP in page.locator(".evidence pre").all_text_contents()
    for view in ("checkpoints", "audit"):
        expect(open_report(run / "report/index.html", view).locator("tbody")).to_contain_text("<img src=x")


def test_the_tables_keep_text_as_text(run):
    def column(file, name):
        with (run / "report" / file).open(encoding="utf-8", newline="") as rows:
            return [row[name] for row in csv.DictReader(rows)]

    assert column("episodes.csv", "reward") == ["1.0", "0.37", ""] * 2
    assert column("episodes.csv", "failure_message")[2] == f"'@SUM(A1) {MARKUP}"
    assert column("checkpoints.csv", "checkpoint") == [f"'=1+1 {MARKUP}"]
    assert column("tasks.csv", "pass_rate_range_high") == ["1.0", "0.0", "1.0"]
    html = MarkdownIt().enable("table").render((run / "report/report.md").read_text())
    assert "<td>50.0% (15% to 85%)</td>" in html
    assert "&lt;b&gt;bold&lt;/b&gt; | [link](http://outside.test)" in html
    assert not any(tag in html for tag in ("<img", "<a ", "<b>"))


def test_several_runs_give_a_comparison_that_can_be_moved(run, open_report, tmp_path):
    first = shutil.copytree(run, tmp_path / "first")
    second = made_up(tmp_path / "second", {"a": [0, 0], "b": [1, 1], "c": [1]})
    cuakit("report", first, second, "--standalone", "--out", tmp_path / "out/both.html")
    assert "other than a report" in cuakit("report", first, "--out", second, status=2).stderr
    shutil.rmtree(first)
    page = open_report(shutil.move(tmp_path / "out", tmp_path / "moved") / "both.html")
    expect(page.locator("h1")).to_have_text("second against first")
    expect(page.get_by_role("alert").first).to_contain_text("hash differs between the runs for a, b, c")
    expect(page.locator("tbody .badge")).to_have_text(["−100%", "+100%"])
    first_cells(page).last.click()
    expect(page.locator(".shot img")).to_have_js_property("naturalWidth", 640)


def test_five_thousand_episodes_are_drawn_a_page_at_a_time(open_report, tmp_path):
    run = made_up(tmp_path / "run", {})
    assert "Report" in cuakit("report", run).stdout
    expect(open_report(run / "report/index.html").locator(".value").first).to_contain_text("0 of 0")
    many = (result(f"task-{n % 1000}", n % 3 / 2, n // 1000 + 1).to_dict() for n in range(5000))
    (run / "results.jsonl").write_bytes(dump_lines(many))
    page = open_report(cuakit_json("report", run, "--out", tmp_path / "out")["report"], "episodes")
    expect(page.get_by_role("status")).to_have_text("5,000 episodes")
    assert page.locator("*").count() < 2000
    page.get_by_label("Filter").fill("task-999")
    first_cells(page).last.click()
    expect(page.locator("h1")).to_have_text("task-999 #5")
    expect(page.get_by_role("alert")).to_contain_text("no trajectory")


RECORDS = st.lists(st.fixed_dictionaries({"id": st.integers(0, 3), "n": st.integers(2, 3)}), max_size=3)
STATES = st.dictionaries(st.sampled_from("abc"), RECORDS | st.text("xy", max_size=1) | st.none())


@given(STATES, STATES)
def test_states_have_changes_exactly_when_they_differ(old, new):
    assert bool(list(changes(old, new))) == (old != new)


def test_a_record_added_at_the_top_is_one_change():
    old = [{"id": "a"}, {"id": "b"}]
    assert list(changes({"mail": old}, {"mail": [{"id": "c"}, *old]})) == [
        {"path": "mail[c]", "old": None, "new": '{"id": "c"}'}
    ]


def test_records_are_matched_by_any_id_and_damage_is_marked():
    long = "x" * 2000
    old = {"chats": [{"chatId": "a", "text": f"{long} old"}, {"chatId": "b", "muted": False}]}
    new = {"chats": [{"chatId": "a", "text": f"{long} new"}, {"chatId": "b", "muted": True}]}
    text, muted = changes(old, new, damage=["changed chats/b/muted"])
    assert (text["path"], text["old"][-4:], text["new"][-4:], "damage" in text) == (
        "chats[a].text",
        'old"',
        'new"',
        False,
    )
    assert muted == {"path": "chats[b].muted", "old": "false", "new": "true", "damage": True}
