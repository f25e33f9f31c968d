"""The kit does not change what someone else's page does, and all that a person can use there has a ref."""

import asyncio
import io
import shutil
import subprocess
import threading
import time
from pathlib import Path

import pytest
from aiohttp import ClientSession, web
from PIL import Image

from cuakit.agents.tools import as_text
from cuakit.authoring import click, drag, element, fill, press, type_text
from tests.support.bundles import bundle
from tests.support.commands import eventually, needs
from tests.support.driver import AppDriver

pytestmark = pytest.mark.slow

LOG = "<pre id=out></pre><script>const log = (text) => out.append(text + ';')</script>"
both_ways = pytest.mark.parametrize("pixels", [False, True])


def picture(page):
    return Image.open(io.BytesIO(page.seen.screenshot)).convert("RGB")


def error_of(page, action, **fields):
    page.seen = page.env.step({"action": action, **fields})
    return page.seen.error


@pytest.fixture(scope="module")
def libraries(tmp_path_factory):
    folder = shutil.copytree(
        Path(__file__).with_name("support") / "libraries", tmp_path_factory.mktemp("npm") / "pages"
    )
    subprocess.run(["npm", "install", "--silent", "--no-package-lock"], cwd=folder, check=True)
    flags = ["--bundle", "--minify", "--jsx=automatic", "--outdir=built", "--loader:.ttf=dataurl"]
    subprocess.run(
        [folder / "node_modules/.bin/esbuild", "board.jsx", "editor.js", *flags], cwd=folder, check=True
    )
    return folder / "built"


@pytest.fixture
def library_page(show, site, libraries):
    def start(name, before=""):
        site.pages["/page.js"] = (libraries / f"{name}.js").read_text()
        styles = "".join(path.read_text() for path in libraries.glob(f"{name}.css"))
        return show(f"<style>{styles}</style>{before}<div id=root></div><script src=/page.js></script>")

    return start


@needs("npm")
@both_ways
def test_a_drag_library_drops_and_a_toast_library_shows(library_page, pixels):
    page = library_page("board").do(
        drag(element("button", "Crate"), element("region", "Loaded")), pixels=pixels
    )
    assert page.find(element("button", "Crate", within=element("region", "Loaded")))
    toast = page.find(element("alert", "Crate is Loaded"))
    assert toast.point
    assert toast.box.x + toast.box.width <= 1280


@needs("npm")
@both_ways
@pytest.mark.parametrize("before", ["", "<script>location.hash = 'textarea'</script>"])
def test_a_code_editor_takes_text(library_page, pixels, before):
    long = "a line that is long enough to go in at once"
    by_hand = [click("textbox", "Editor content"), press("ctrl+a"), type_text(f"one\n{long}")]
    steps = by_hand if pixels else [fill("Editor content", f"one\n{long}")]
    page = library_page("editor", before).do(*steps, pixels=pixels)
    assert f'Stored "one\\n{long}"' in page.text


def test_short_animations_end_and_long_ones_keep_their_time(show):
    page = show(
        f"""<style>@keyframes enter {{ from {{ translate: 2000px }} }} @keyframes leave {{ to {{ visibility: hidden }} }}</style>
        <button onclick="drawer.style.left = '100px'; note.hidden = false">Open</button>
        <a href=#x id=drawer style="position:fixed;left:-500px;top:90px;transition:left 1s" ontransitionend="log('slid')">Drawer</a>
        <p id=note hidden style="animation:enter 1s, leave 1s 600s forwards" onanimationend="log(event.animationName)">Saved</p>{LOG}"""
    ).do(click("button"))
    assert page.find(element("link")).box.x == 100
    assert [words in page.text for words in ("slid;", "enter;", "Saved", "leave;")] == [
        True,
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    "style",
    ["transform:scale(.5);transform-origin:0 0", "scale:.6;rotate:20deg", "zoom:.5", "transform:scaleX(-1)"],
)
@both_ways
def test_a_ref_in_a_transformed_frame_is_pressed(show, site, style, pixels):
    buttons = "".join(
        f"<button onclick=\"parent.out.append('b{n};')\" style='width:90px;height:40px'>B{n}.</button>"
        for n in range(24)
    )
    site.pages["/inner"] = buttons
    page = show(
        f"<div style='{style}'><iframe src=/inner style='margin:60px;width:600px;height:300px'></iframe></div>{LOG}"
    )
    assert "b3;b20;" in page.do(click("button", "B3."), click("button", "B20."), pixels=pixels).text


def test_a_covered_frame_is_not_clicked_through(show):
    page = show(
        "<iframe srcdoc='<button>Inside</button>'></iframe><button style='position:fixed;left:0;top:0;width:400px;height:300px'>Over</button>"
    )
    assert "covered" in error_of(page, "click", ref=page.find(element("button", "Inside")).ref)


@pytest.mark.parametrize(
    ("kind", "typed", "value"),
    [
        ("date", "2026-03-14", "2026-03-14"),
        ("date", "3/14/2026", "2026-03-14"),
        ("date", "03142026", "2026-03-14"),
        ("datetime-local", "2026-03-14 09:30", "2026-03-14T09:30"),
        ("month", "2026-03", "2026-03"),
        ("time", "14:30", "14:30"),
        ("date", "2026-02-31", None),
        ("date", "14/03/2026", None),
        ("date", "March 14", None),
    ],
)
def test_a_typed_date_is_that_date_or_an_error(show, kind, typed, value):
    page = show(f"<input type={kind} aria-label=When>")
    error = error_of(page, "type", ref="e1", text=typed)
    assert (page.seen.elements[0].value, bool(error)) == (value or "", value is None)


def test_a_date_is_typed_after_a_click_and_in_a_frame(show):
    page = show("<iframe width=600 height=400 srcdoc='<input type=date aria-label=When>'></iframe>")
    page.do(click("textbox"), type_text("2026-03-14"), pixels=True)
    assert page.find(element("textbox")).value == "2026-03-14"


@both_ways
@pytest.mark.parametrize(
    "hiding",
    [
        "display:none",
        "visibility:hidden",
        "opacity:0;width:0;height:0",
        "position:absolute;left:-9999px",
        "position:absolute;opacity:0;z-index:-1;left:600px",
        "position:absolute;width:1px;height:1px;clip:rect(0,0,0,0)",
        "position:absolute;clip-path:inset(50%);pointer-events:none",
    ],
)
def test_an_input_behind_a_styled_label(show, hiding, pixels):
    page = show(
        f"""<style>input {{ {hiding} }}</style><input type=checkbox id=a><label for=a>Gift wrap</label>
        <label><input type=radio> Express</label>"""
    ).do(click("checkbox", "Gift wrap"), click("radio", "Express"), pixels=pixels)
    assert ["checked" in each.states for each in page.seen.elements] == [True, True]


@both_ways
@pytest.mark.parametrize("mode", ["open", "closed"])
def test_shadow_roots_that_are_written_in_markup(show, mode, pixels):
    inner = "<button onclick=\"this.textContent = 'Pressed'\">Inner</button><input aria-label=Name>"
    page = show(
        f"<x-a><template shadowrootmode={mode}><x-b><template shadowrootmode={mode}>{inner}</template></x-b></template></x-a>"
    )
    page.do(click("button", "Inner"), fill("Name", "Ann"), pixels=pixels)
    assert all(words in page.text for words in ("Pressed", 'value="Ann"'))


@pytest.mark.parametrize(
    "control",
    [
        "<a href=/export>Export</a>",
        "<a href=/export download=loads.csv>Export</a>",
        """<a role=link onclick="Object.assign(document.createElement('a'), {href: window.URL.createObjectURL(new Blob(['a'])), download: 'loads.csv'}).click()">Export</a>""",
    ],
)
def test_a_download_is_seen(show, site, control):
    receive = site.receive

    def with_file(path, *rest):
        attachment = {"Content-Disposition": "attachment; filename=loads.csv"}
        return (200, "a,b", attachment) if path == "/export" else receive(path, *rest)

    site.receive = with_file
    page = show(control).do(click("link"))
    assert (page.seen.downloads, "loads.csv" in as_text(page.seen)) == (("loads.csv",), True)
    assert (picture(page).size, picture(page).getpixel((1270, 790))) == ((1280, 800), (43, 47, 54))


def test_reloading_waits_for_a_slow_page_and_names_an_empty_one(show, site):
    loads = iter((lambda: "Ready", lambda: time.sleep(4) or "Ready again", lambda: ""))
    site.pages["/data"] = lambda: next(loads)()
    page = show(
        "<p id=out></p><script>fetch('/data').then((r) => r.text()).then((text) => out.append(text))</script>"
    )
    assert page.act("reload").text == "Ready again"
    assert "shows nothing" in error_of(page, "reload")


def test_pictures_and_stylesheets_from_elsewhere_have_stand_ins(show, site):
    page = show(
        f"""{LOG}<link rel=stylesheet href="{site.origin}/font.css" onload="log('styled')">
        <img src="{site.origin}/photo/300/200" alt="A harbour at dawn" onload="log(this.width + 'x' + this.height)">"""
    )
    assert all(words in page.text for words in ("styled;", "300x200;"))
    assert not {"/font.css", "/photo/300/200"} & set(site.requests)


@pytest.mark.parametrize(
    "body", ["<p>Load {n} <button>Open {n}</button>", "<p>Load {n} of the depot, Open {n}."]
)
def test_a_long_page_is_cut_to_the_part_in_view(show, body):
    page = show("".join(body.format(n=n) for n in range(2000)))
    top, foot = as_text(page.seen, 3000), as_text(page.act("scroll", dy=10**6).seen, 3000)
    assert ("Open 3" in top, "Open 1995" in top, "Open 1995" in foot, len(foot) < 3200) == (
        True,
        False,
        True,
        True,
    )


@pytest.fixture
def live_site(site):
    """`site`, with an event stream, a chunked answer and a WebSocket. `open` counts those that are connected."""
    loop, state = asyncio.new_event_loop(), {"open": 0}

    async def handle(request):
        if request.path == "/socket":
            socket = web.WebSocketResponse(protocols=["chat"])
            await socket.prepare(request)
            state["open"] += 1
            async for message in socket:
                await socket.send_str(f"{message.data} for {request.query_string}")
            state["open"] -= 1
            return socket
        if request.path in ("/events", "/chunks"):
            kind = "text/event-stream" if request.path == "/events" else "application/x-ndjson"
            response = web.StreamResponse(headers={"Content-Type": kind})
            await response.prepare(request)
            await response.write(b"data: lorry\n\n")
            await asyncio.Event().wait()
        async with (
            ClientSession() as http,
            http.request(request.method, site.origin + request.path_qs, data=await request.read()) as answer,
        ):
            return web.Response(
                status=answer.status, body=await answer.read(), content_type=answer.content_type
            )

    async def start():
        runner = web.ServerRunner(web.Server(handle), shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        return runner

    threading.Thread(target=loop.run_forever, daemon=True).start()
    runner = asyncio.run_coroutine_threadsafe(start(), loop).result()
    yield f"http://127.0.0.1:{runner.addresses[0][1]}", state
    asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
    loop.call_soon_threadsafe(loop.stop)


def test_streams_and_websockets_pass_and_end_with_the_episode(make_env, site, live_site):
    origin, state = live_site
    site.pages["/"] = f"""<input autofocus onchange="socket.send(this.value)">{LOG}<script>
        new EventSource("/events").onmessage = (event) => log(event.data);
        fetch("/chunks").then((r) => r.body.getReader().read()).then(({{ value }}) => log(value.length + " bytes"));
        const socket = new WebSocket(`ws://${{location.host}}/socket?sid=its-own`, "chat");
        socket.onopen = () => log(socket.protocol); socket.onmessage = (event) => log(event.data)</script>"""
    page = AppDriver(make_env(bundle("t"), variables={"CUA_GYM_NOTES_URL": origin}), "t")
    eventually(
        lambda: all(words in page.act("screenshot").text for words in ("lorry;", "13 bytes;", "chat;"))
    )
    page.do(type_text("hello"), press("Enter"))
    eventually(lambda: "hello for sid=its-own;" in page.act("screenshot").text)
    assert (page.env.grade().reward, state["open"]) == (0, 1)
    page.env.close()
    eventually(lambda: state["open"] == 0)
