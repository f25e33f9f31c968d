"""What real software's pages need of observation and settling, each shown on a small page of its own."""

from cuakit.authoring import click, element, fill

GRID = """<table><thead><tr><th>Account<div draggable=true style="width:4px;height:9px"></div><th>Debit</thead>
<tbody><tr><td>Rent<td><tr><td><input><td>5</table>
<script>for (const cell of document.querySelectorAll("td, tbody")) cell.addEventListener("click", () => {})</script>"""


def test_a_grids_cells_and_fields_are_named_by_their_column(show):
    page = show(GRID)
    assert page.names("cell") == ["Account: Rent", "Debit:", "Account:", "Debit: 5"]
    assert (page.names("textbox"), page.names("clickable")) == (["Account"], [])


def test_a_scripted_dialog_hides_what_it_covers(show):
    page = show(
        """<button>Behind</button>
        <div role=dialog style="position:fixed;inset:0"><button onclick="this.parentNode.remove()">OK</button></div>
        <div role=menu style="position:fixed;top:300px"><button>Above</button></div>"""
    )
    assert page.names("button") == ["OK", "Above"]
    assert page.do(click("button", "OK")).names("button") == ["Behind", "Above"]


def test_a_tab_is_selected_by_its_class(show):
    tab = "<a role=tab aria-expanded=true>"
    page = show(f"<ul><li class=active>{tab}One</a><li>{tab}Two</a></ul>")
    assert [page.find(element("tab", name)).states for name in ("One", "Two")] == [("selected",), ()]


def test_typing_waits_for_the_redraw_that_focus_starts(show):
    page = show("""<input aria-label=Debit value=0 onfocus="setTimeout(() => this.value = '0.00', 250)">""")
    assert page.do(fill("Debit", "738")).find(element("textbox")).value == "738"


def test_a_chain_of_timers_without_delay_is_followed(show):
    page = show(
        """<button onclick="hop(20)">Go</button><p id=out></p>
        <script>const hop = (left) => left ? setTimeout(hop, 0, left - 1) : setTimeout(() => out.append("Arrived"), 300)</script>"""
    )
    assert "Arrived" in page.do(click("button", "Go")).text


def test_a_page_without_long_polls_is_waited_for_past_the_cap(show):
    page = show(
        """<button onclick="slow()">Go</button><p id=out></p><script>
        globalThis.cuakitRequestsEnd = true;
        const body = new ReadableStream({ pull: (stream) => new Promise(() => setTimeout(() => stream.close(), 3800)) }, { highWaterMark: 0 });
        const slow = () => new Response(body).text().then(() => out.append("Posted"));
        </script>"""
    )
    assert "Posted" in page.do(click("button", "Go")).text
