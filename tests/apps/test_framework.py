"""The framework's shared parts: paging, filters in the address, Markdown, emoji, charts and times."""

import math
import re
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cuakit.apps.conformance.fuzzing import MARKUP, ParsedPage
from cuakit.apps.web import Anything, Id, Instant, MapOf, Screen, Site, chart, emoji_of, markdown, paginate
from cuakit.apps.web.emoji import find_emoji
from cuakit.apps.web.records import as_field, read_only
from cuakit.apps.web.view_reuse import reuse_views
from cuakit.authoring import click
from cuakit.testing import AppBrowser, HeadlessApp

PAGE = """{% import "ui.html" as ui with context %}{% for row in rows %}[{{ row.id }}]{% endfor %}
{{ ui.pager(rows, "row") }}{{ ui.search("Search") }}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rows")
    (folder / "templates").mkdir()
    (folder / "templates/page.html").write_text(PAGE)
    shape = {"rows": [{"id": Id(), "at": Instant(seconds=True)}], "others": [""], "free": Anything()}
    site = Site(folder, title="Rows", shape=shape, needs=(("rows", "others"),))
    site.page("/")(lambda ctx: Screen("page.html", "", rows=paginate(ctx, list(ctx.state.rows), 4)))

    @site.action
    def stamp(ctx, days=0):
        ctx.state.rows[0].at = datetime(2026, 1, 1 + days, tzinfo=UTC)

    @site.action
    def extend(ctx):
        free = ctx.state.free
        free.append(2)
        ctx.state.free = free

    return site


@given(count=st.integers(0, 13))
def test_the_pages_of_a_list_show_each_entry_once(site, count):
    app, seen = HeadlessApp(site, {"rows": [{"id": f"r{n}"} for n in range(count)]}), []
    for number in range(1, max(1, math.ceil(count / 4)) + 1):
        app.visit(f"/?page={number}")
        seen += re.findall(r"\[(r\d+)\]", app.html())
    assert seen == [f"r{n}" for n in range(count)]


@pytest.mark.parametrize(("page", "words"), [("99", "9–9 of 9 rows"), ("-1", "1–4 of 9"), ("0", "1–4 of 9")])
def test_a_page_that_does_not_exist_gives_the_nearest(site, page, words):
    assert words in HeadlessApp(site, {"rows": [{}] * 9}, f"/?page={page}").html()


def test_a_new_search_keeps_the_other_filters_and_starts_at_the_first_page(site):
    app = HeadlessApp(site, {"rows": []}, "/?status=open&page=3")
    app.do("set_query", key="q", value="a&b")
    assert app.route == "/?status=open&q=a%26b"
    app.do("set_query", key="q", value="")
    assert app.route == "/?status=open"


@pytest.mark.parametrize("stored", [1767225600, 1767225600000, "2026-01-01T00:00:00Z"])
def test_a_time_in_seconds_is_read_in_any_form_and_keeps_it_until_changed(site, stored):
    app = HeadlessApp(site, {"rows": [{"at": stored}]})
    app.do("stamp")
    assert app.state == {"rows": [{"at": stored}]}
    app.do("stamp", days=1)
    assert app.state == {"rows": [{"at": 1767312000}]}


def test_a_free_value_that_was_changed_in_place_is_stored_when_assigned(site):
    app = HeadlessApp(site, {"free": [1]})
    app.do("extend")
    assert app.state == {"free": [1, 2]}


ENTRIES = st.lists(
    st.sampled_from([{"id": "a"}, {"id": "a", "n": 2}, {"id": "b", "tags": ["x"]}, {"n": 1}, {}, 7])
)


@given(before=ENTRIES, after=ENTRIES)
def test_a_reused_view_reads_like_a_fresh_one(before, after):
    entry = {"id": Id(), "n": 0, "tags": [""]}
    shape = as_field({"list": [entry], "map": MapOf(entry), "lists": MapOf([entry])})

    def view(entries):
        return shape.parse(
            {"list": entries, "map": dict(zip("abc", entries, strict=False)), "lists": {"k": entries}},
            read_only,
        )

    def read(state):
        groups = state.list, state.map, state.lists["k"], filter(None, map(state.list.get, ("a", "b", "~1")))
        return [[(each.id, each.n, list(each.tags)) for each in group] for group in groups]

    old, new = view(before), view(after)
    read(old)
    reuse_views(old, new)
    assert read(new) == read(view(after))


def test_one_key_of_a_group_meets_a_need(site):
    assert site.needed_spellings() == [("rows", "others")]


def test_markdown_is_formatted_and_its_tags_stay_text():
    html = markdown(f"**Bold** [link](javascript:alert(1)) ![](https://example.com/a.png)\n\n{MARKUP}")
    page = ParsedPage(html)
    assert {tag for tag in page.tags if "[" not in tag} == {"p", "strong", "img"}
    assert page.loads[0].startswith("data:")


def test_emoji_are_found_by_name_or_pasted():
    assert [emoji_of(text) for text in (":+1:", "tada", "🦊")] == ["👍", "🎉", "🦊"]
    assert find_emoji("thumbs up") == [("👍", "thumbs up")]
    assert (find_emoji("🦊"), find_emoji("zzzz")) == ([("🦊", "")], [])


@given(
    kind=st.sampled_from(["bar", "line", "area", "scatter", "pie"]),
    values=st.lists(st.floats(-1e15, 1e15) | st.integers(-5, 5), max_size=30),
)
def test_a_chart_draws_any_values_and_its_labels_stay_text(kind, values):
    html = chart(kind, MARKUP, [MARKUP] * len(values), {MARKUP: values, "Other": values[:2]})
    assert not ParsedPage(html).tags & {"script", "img", "x-canary"}
    assert not re.search(r"nan|inf", html)


def test_a_chart_names_its_values():
    assert 'aria-label="Sales. May: 3; June: 4.5"' in chart("bar", "Sales", ["May", "June"], {"": [3, 4.5]})


def test_an_action_is_untested_until_a_page_has_run_it(open_app):
    browser = AppBrowser()
    try:
        mail = browser.open("mail", {"emails": [{"id": "m1", "subject": "Lunch?"}]})
        before = browser.untested_actions("mail")
        mail.do(click("button", "Star"))
        browser.open("mail", {"emails": []})
        assert len(before - browser.untested_actions("mail")) == 1
    finally:
        browser.close()
