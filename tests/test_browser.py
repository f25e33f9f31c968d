"""Actions and observations on pages that are not ours."""

import io
import json
import time

import pytest
import requests
from PIL import Image, ImageChops

from cuakit.authoring import click, drag, element, fill, hover, press, select
from cuakit.core.keys import NAMES
from cuakit.env.sync import _wait
from tests.support.bundles import bundle, mail_bundle
from tests.support.driver import AppDriver

LOG = "<pre id=out></pre><script>const log = (text) => out.append(text + ';')</script>"


def picture(page):
    return Image.open(io.BytesIO(page.seen.screenshot)).convert("RGB")


def error_of(page, action, **fields):
    page.seen = page.env.step({"action": action, **fields})
    return page.seen.error


def test_the_observation(show):
    page = show(
        """<title>Shop</title><h1>Tom &amp; "Jerry" &lt;3</h1><p>Plain <b>bold</b> text</p><p hidden>Hidden</p>
        <label>Name <input value="Ann"></label><label><input type=checkbox checked> Gift</label>
        <button disabled>Pay</button><details><summary>More</summary>Folded</details>
        <a href=/x style="position:absolute;left:100px;top:2000px;width:50px;height:20px">Far</a>"""
    )
    assert page.text.splitlines() == [
        '[e1] heading "Tom & "Jerry" <3"',
        "Plain bold text",
        '[e2] textbox "Name" value="Ann"',
        '[e3] checkbox "Gift" checked',
        '[e4] button "Pay" disabled',
        '[e5] button "More"',
        '[e6] link "Far"',
    ]
    far = page.find(element("link"))
    assert (far.box, far.point) == ((100, 2000, 50, 20), None)
    assert (picture(page).size, page.seen.tabs[0].title) == ((1280, 800), "Shop")
    assert error_of(page, "click", ref="e4") == "e4 is disabled"


def test_every_key_name_reaches_the_page(show):
    page = show(
        f"<p>Keys</p>{LOG}<script>onkeydown = (e) => {{ e.preventDefault(); log(e.key) }}</script>",
        observe=("dom",),
    )
    names = [name for name in NAMES if NAMES[name] != "F5"]
    for start in range(0, len(names), 90):
        page.seen = page.env.step(
            [{"action": "key", "keys": name.upper()} for name in names[start : start + 90]]
        )
    expected = "".join({"Space": " "}.get(NAMES[name], NAMES[name]) + ";" for name in names)
    assert page.text.splitlines()[-1] == expected
    assert "unknown key" in error_of(page, "key", keys="hyper")


def test_any_script_can_be_typed(show):
    text = "héllo 日本語 مرحبا 👩‍👩‍👧 <b>\nA second line that is long enough to be pasted"
    page = show("<textarea aria-label=Note></textarea>").do(fill("Note", text))
    assert page.find(element("textbox")).value == text


def test_typing_sticks_in_a_controlled_field(show):
    page = show(
        """<input aria-label=Name><p id=out></p><script>let state = "old"; const field = document.querySelector("input");
        const draw = () => { if (field.value !== state) field.value = state; out.textContent = "State " + state };
        field.oninput = (e) => { if (e.isTrusted) state = field.value; draw() }; draw()</script>"""
    )
    assert "State new" in page.do(fill("Name", "new")).text
    assert "State new!" in page.act("type", text="!").text


def test_a_ref_never_comes_to_mean_another_element(show):
    page = show(
        f"""<button onclick="this.before(Object.assign(document.createElement('button'), {{textContent: 'New'}}))">Insert</button>
        <button onclick="log('old'); this.remove()">Old</button><button onclick="log('sent')">Submit</button>{LOG}"""
    )
    old, submit = (page.find(element("button", name)).ref for name in ("Old", "Submit"))
    assert "old;" in page.do(click("button", "Insert")).act("click", ref=old).text
    seen = page.env.step([{"action": "click", "ref": old}, {"action": "click", "ref": submit}])
    assert "action 1 failed" in seen.error
    assert "stale" in seen.error
    assert "sent;" not in seen.dom
    page.act("reload")
    assert "stale" in error_of(page, "click", ref=submit)


def test_a_batch_runs_up_to_its_first_bad_action(show):
    page = show("<input autofocus aria-label=Name>")
    seen = page.env.step(
        [{"action": "type", "text": "a"}, {"action": "fly"}, {"action": "type", "text": "b"}]
    )
    assert (seen.elements[0].value, "unknown action 'fly'" in seen.error) == ("a", True)


def test_a_covered_element_is_not_clicked_through(show):
    page = show(
        f"<button onclick=\"log('hit')\">Buy</button><div style='position:fixed;inset:0'>Wait</div>{LOG}"
    )
    assert "covered" in error_of(page, "click", ref="e1")


def test_new_tabs_are_followed(show, site):
    site.pages["/other"] = "<title>Other</title><button onclick='window.close()'>Close me</button>"
    page = show(
        "<title>Home</title><a href=/other target=_blank>Link</a> <button onclick=\"window.open('/other')\">Open</button>"
    )
    page.do(click("link"))
    assert [(tab.title, tab.active) for tab in page.seen.tabs] == [("Home", False), ("Other", True)]
    assert "sid=" in page.seen.url
    page.act("close_tab").do(click("button", "Open"), click("button", "Close me"))
    assert [tab.title for tab in page.seen.tabs] == ["Home"]


DIALOGS = f"""<button onclick="log(confirm('Delete it?'))">Delete</button>
<button onclick="log(prompt('New name', 'old')); alert('Renamed')">Rename</button>{LOG}"""


def test_dialogs_are_answerable_by_action(show):
    page = show(DIALOGS).do(click("button", "Delete"))
    assert (page.seen.dialog.type, page.seen.dialog.message) == ("confirm", "Delete it?")
    assert page.env.grade().reward == 0
    assert "answer it first" in error_of(page, "reload")
    assert "false;" in page.act("dialog", accept=False).text
    page.do(click("button", "Rename")).act("dialog", accept=True, text="new")
    assert page.seen.dialog.message == "Renamed"
    assert "new;" in page.act("dialog", accept=True).text
    assert error_of(page, "dialog", accept=True) == "no dialog is open"


def test_dialogs_are_shown_and_answerable_by_pixels(show):
    page = show(DIALOGS)
    before = picture(page)
    page.do(click("button", "Delete"), pixels=True)
    x, y = page.find(element("button", "OK")).point
    assert picture(page).getpixel((x - 25, y)) == (11, 87, 208) != before.getpixel((x - 25, y))
    assert "true;" in page.act("click", x=x, y=y).text
    page.do(click("button", "Rename"), pixels=True).act("type", text="typed\n").act("key", keys="enter")
    assert (page.seen.dialog, "typed;" in page.text) == (None, True)


def test_a_dialog_at_load_is_the_first_observation(show):
    page = show("<script>alert('Welcome')</script><p>Behind</p>")
    assert page.seen.dialog.message == "Welcome"
    assert "Behind" in page.act("dialog", accept=True).text


def test_an_open_select_is_in_the_screenshot_and_clickable(show):
    options = "".join(f"<option>Item {n}</option>" for n in range(80))
    page = show(
        f"<select aria-label=Pick onchange='log(this.value)'>{options}</select><div style='height:99px'></div>{LOG}"
    )
    below = (0, 40, 200, 100)
    before = picture(page).crop(below)
    page.do(click("combobox"))
    assert ImageChops.difference(before, picture(page).crop(below)).getbbox()
    page.do(click("option", "Item 2"), select("Pick", "Item 70"), pixels=True).do(select("Pick", "Item 5"))
    assert "Item 2;Item 70;Item 5;" in page.text
    assert "has no option" in error_of(page, "select", ref="e1", option="Item 99")


def test_a_date_picker_is_in_the_screenshot_and_clickable(show):
    page = show(f"{LOG}<input type=date aria-label=Due value=2026-03-11 onchange='log(this.value)'>")
    before = picture(page).crop((0, 60, 200, 200))
    page.do(click("textbox", "Due"), pixels=True)
    assert ImageChops.difference(before, picture(page).crop((0, 60, 200, 200))).getbbox()
    assert (
        "2026-04-20;" in page.do(click("button", "Next month"), click("button", "April 20"), pixels=True).text
    )
    assert (
        "2027-01-02;" in page.act("set_value", ref=page.find(element("textbox")).ref, text="2027-01-02").text
    )


@pytest.mark.parametrize("pixels", [False, True])
def test_frames_shadow_roots_and_bare_clickables_get_refs(show, site, pixels):
    site.pages["/inner"] = "<button onclick=\"this.textContent = 'Done'\">Framed</button>"
    page = show(
        f"""<iframe src=/inner style="margin:40px;border:9px solid"></iframe>
        <iframe sandbox=allow-scripts srcdoc="<input aria-label=Sandboxed>"></iframe><x-host></x-host>
        <div id=bare style="width:20px;height:20px"><svg class="lucide-trash"></svg></div>{LOG}
        <script>bare.addEventListener("click", () => log("bare"));
        const root = document.querySelector("x-host").attachShadow({{mode: "closed"}});
        root.innerHTML = "<button>Shadow</button>"; root.firstChild.onclick = () => log("shadow")</script>"""
    )
    page.do(click("button", "Framed"), click("button", "Shadow"), click("clickable", "trash"), pixels=pixels)
    page.do(fill("Sandboxed", "typed"), pixels=pixels)
    assert all(words in page.text for words in ("Done", "shadow;bare;", 'value="typed"'))


@pytest.mark.parametrize("pixels", [False, True])
def test_both_kinds_of_drag(show, pixels):
    page = show(
        f"""<div draggable=true style="width:90px" ondragstart="event.dataTransfer.setData('text', 'card')">Card</div>
        <div role=slider aria-label=Knob style="width:30px;height:30px" onpointerdown="held = true"></div>
        <div role=region aria-label=Bin style="margin-left:400px;height:90px" ondragover="event.preventDefault()"
          ondrop="log(event.dataTransfer.getData('text'))" onpointerup="window.held && log('knob')"></div>{LOG}"""
    )
    page.do(
        drag(element("clickable", "Card"), element("region")),
        drag(element("slider"), element("region")),
        pixels=pixels,
    )
    assert "card;knob;" in page.text


def test_marks_zoom_viewport_and_scale(show):
    html = "<button style='position:fixed;left:100px;top:50px;width:80px;height:40px;background:#0f0;border:0'></button>"
    plain = show(html, viewport=(800, 600), scale=2)
    assert (picture(plain).size, plain.seen.elements[0].box) == ((1600, 1200), (200, 100, 160, 80))
    assert picture(plain).getpixel((350, 170)) == (0, 255, 0)
    marked = show(html, viewport=(800, 600), scale=2, observe=("marks",))
    assert ImageChops.difference(picture(plain), picture(marked)).getbbox()[0] in range(195, 201)
    zoomed = picture(plain.act("zoom", x=210, y=110, to_x=290, to_y=170))
    assert (zoomed.size, zoomed.getcolors()[0][1]) == ((1600, 1200), (0, 255, 0))


def test_a_step_waits_for_requests_and_short_timers_but_not_for_polling(show, site):
    site.pages["/slow"] = lambda: time.sleep(0.6) or "answer"
    site.pages["/next"] = lambda: time.sleep(0.6) or "<p>Next page</p>"
    page = show(
        f"""<button onclick="setTimeout(() => fetch('/slow').then((r) => r.text()).then(log), 200)">Load</button>
        <a href=/next>Next</a>{LOG}<script>(function poll() {{ setTimeout(poll, 50) }})(); setInterval(() => fetch('/state'), 500)</script>"""
    )
    assert "answer;" in page.do(click("button")).text
    assert page.do(click("link")).text == "Next page"


def test_the_page_has_the_episodes_clock_in_utc(show):
    page = show("<script>document.write(new Date().toString())</script>", now="2031-05-06T09:08:00+02:00")
    assert page.text.startswith("Tue May 06 2031 07:0")


def test_the_agent_cannot_leave_the_episodes_apps(make_env, site, tmp_path):
    (tmp_path / "answers.txt").write_text("canary")
    other = AppDriver(make_env(mail_bundle("other")), "other")
    page = AppDriver(make_env(bundle("notes")), "notes")
    start, site.requests[:] = page.seen.url, []
    routes = ("/go", "/state", "/post", "/GO/", "/x/../go", "/%67o", "//go", "/go.json")
    for url in (
        *routes,
        (tmp_path / "answers.txt").as_uri(),
        f"view-source:{start}",
        other.seen.url,
        site.origin,
    ):
        assert "outside" in error_of(page, "navigate", url=url), url
        assert page.seen.url == start
    assert site.requests == []
    assert "outside" in error_of(page, "click", ref=page.find(element("link", "Debug")).ref)
    assert (page.seen.url, "/go" in site.requests) == (start, False)


def test_a_page_reaches_nothing_but_its_door(show, site):
    page = show(
        f"<img src='{site.origin}/direct'><a href='{site.origin}/direct'>Out</a> <a target=_blank href='{site.origin}/direct'>Tab</a>"
    )
    for name in ("Out", "Tab"):
        assert "outside" in error_of(page, "click", ref=page.find(element("link", name)).ref)
        assert (len(page.seen.tabs), page.names("link")) == (1, ["Out", "Tab"])
    assert "/direct" not in site.requests


def test_the_pages_door_never_serves_the_controllers_routes(make_env):
    for task, may_save in ((mail_bundle("t"), False), (bundle("t"), True)):
        env = make_env(task)
        origin, _, query = env.reset("t").url.partition("#")[0].partition("/?")
        before = env.state()
        assert requests.get(f"{origin}/go?{query}").status_code == 403
        for action in ("set", "reset", None):
            assert (
                requests.post(
                    f"{origin}/post?{query}", json={"action": action, "state": {"x": 1}}
                ).status_code
                == 403
            )
        assert env.state() == before
        assert requests.get(f"{origin}/state?{query}").ok == may_save
        assert (
            requests.post(f"{origin}/post?{query}", json={"action": "set_current", "state": {}}).ok
            == may_save
        )


def test_our_page_takes_only_the_actions_that_it_offered(make_env):
    env = make_env(mail_bundle("t"))
    origin, _, query = env.reset("t").url.partition("#")[0].partition("/?")
    for forged, status in (
        ({"token": "mark", "args": {"flag": "starred"}}, 200),
        ({"form": 1}, 400),
        ([], 400),
    ):
        assert requests.post(f"{origin}/_event?{query}&tab=1", data=json.dumps(forged)).status_code == status
    assert env.grade().reward == 0


def test_each_episode_has_its_own_clipboard(show):
    first, second = (show(f"<input autofocus aria-label=Text value={word}>") for word in ("secret", "other"))
    first.do(press("ctrl+a"), press("ctrl+c"), press("End"), press("ctrl+v"))
    second.do(press("End"), press("ctrl+v"), press("shift+insert"))
    assert [page.seen.elements[0].value for page in (first, second)] == ["secretsecret", "other"]


def test_a_reused_page_starts_like_a_new_one(make_env):
    page = AppDriver(make_env(mail_bundle("t")), "t")
    first = page.seen
    page.do(click("link", "Sent"), click("link", "Inbox"), hover("row"), fill("Search mail", "left over"))
    again = page.env.reset("t")
    assert (again.dom, again.screenshot) == (first.dom, first.screenshot)
    assert "no page" in error_of(page, "back")
    page.act("key_down", keys="ctrl")
    assert not AppDriver(page.env, "t").do(click("link", "Sent")).seen.tabs[1:]


def test_the_history_of_our_page_does_not_pass_to_someone_elses(show, make_env):
    counts = "<script>document.write(`Visited ${history.length}`)</script>"
    first = show(counts)
    ours = AppDriver(make_env(mail_bundle("t")), "t").do(click("link", "Sent"), click("link", "Inbox"))
    ours.env.close()
    assert show(counts).text == first.text == "Visited 2"


def test_databases_and_what_a_page_stores_as_it_closes_do_not_pass_on(show):
    html = """<script>onpagehide = () => { localStorage.late = sessionStorage.late = "x"; document.cookie = "late=x" };
    Promise.all([indexedDB.databases(), caches.keys()]).then(async (found) => {
      await caches.open("kept");
      await new Promise((done) => { indexedDB.open("kept").onsuccess = done });
      document.body.append(`Found ${found.flat().length} ${localStorage.length + sessionStorage.length}${document.cookie}.`);
    })</script><body>"""
    page = show(html)
    lease = page.env._env._loop.episode.surface._lease
    assert page.text == "Found 0 0."
    assert page.act("reload").text.startswith("Found 2 2late=x")
    assert page.env.reset("page").dom == "Found 0 0."
    assert page.env._env._loop.episode.surface._lease is lease


def test_a_heavy_page_does_not_stay_in_the_memory_of_a_reused_one(show, site):
    site.pages["/load.js"] = "globalThis.records = Array.from({ length: 4e6 }, (_, id) => ({ id }))"
    page = show("<body>Records<script src=/load.js></script>")
    lease = page.env._env._loop.episode.surface._lease
    site.pages["/load.js"] = ""

    def megabytes():
        return _wait(lease.tab.cdp.send("Runtime.getHeapUsage"))["usedSize"] / 2**20

    assert megabytes() > 64
    page.env.reset("page")
    assert page.env._env._loop.episode.surface._lease is lease
    assert megabytes() < 8


def test_a_cached_file_does_not_pass_on(show, site, monkeypatch):
    receive = site.receive
    monkeypatch.setattr(
        site, "receive", lambda *sent: (*receive(*sent)[:2], {"Cache-Control": "max-age=999"})
    )
    site.pages["/word.js"] = "document.write('first')"
    page = show("<body><script src=/word.js></script>")
    site.pages["/word.js"] = "document.write('second')"
    assert page.act("navigate", url="/?again").text == "first"
    assert page.env.reset("page").dom == "second"


def test_a_page_is_told_the_size_of_its_window(show):
    page = show("<script>document.write(`${outerWidth}x${outerHeight}`)</script>")
    assert page.text == "1280x800"


def test_our_page_looks_the_same_after_someone_elses(show, make_env):
    ours = make_env(mail_bundle("t"))
    first = ours.reset("t")
    other = show("<button style='width:100%;height:700px'>Press</button>").act("wait", seconds=4000)
    lease = other.do(click("button")).env._env._loop.episode.surface._lease
    other.env.close()
    after = make_env(mail_bundle("t"))
    again = after.reset("t")
    assert after._env._loop.episode.surface._lease is lease
    assert (again.dom, again.screenshot) == (first.dom, first.screenshot)
