import re
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from random import Random
from types import SimpleNamespace

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.full_apps.spreadsheets import state as full_state
from cuakit.apps.spreadsheets import site
from cuakit.apps.spreadsheets.formulas.values import stored
from cuakit.apps.spreadsheets.workbook import Book
from cuakit.apps.store import Scope
from cuakit.apps.web.server import SCOPE, create_app
from cuakit.authoring import back, click, drag, element, fill, press, select, type_text
from cuakit.surfaces.browser.locate import find_chromium
from cuakit.testing import ConformanceError, HeadlessApp, damage

ROWS = [
    ["Item", "Cost", "Double"],
    ["Rent", "2000", "=B2*2"],
    ["Food", "300", "=B3*2"],
    ["Travel", "450", "=B4*2"],
]
HOLD_REQUESTS = """() => {
  const [send, gate] = [fetch, new Promise((resolve) => { window.release = resolve; })];
  window.fetch = (...args) => gate.then(() => send(...args));
}"""
SAVE = click("button", "Save")
CURSOR = ("selectedCell", "selectionRange", "activeSheetId", "undoStack", "redoStack", "clipboard")


def typed(text, computed=None):
    return {"value": text, "formula": text} | ({} if computed is None else {"computed": computed})


def workbook(**first):
    data = {
        f"{c}{n}": typed(text) for n, row in enumerate(ROWS, 1) for c, text in zip("ABC", row, strict=True)
    }
    totals = {"id": "sheet_2", "name": "Totals", "data": {"A1": typed("=SUM(Costs!B2:B4)", 2750)}}
    sheets = [{"id": "sheet_1", "name": "Costs", "data": data, **first}, totals]
    return {"title": "Household", "activeSheetId": "sheet_1", "sheets": sheets}


@pytest.fixture
def grid(open_app):
    return lambda state=None: open_app("spreadsheets", state or workbook(), "/spreadsheet")


def cell(cell_id, **how):
    return click("cell", f"{cell_id}:", **how)


def go_to(area):
    return fill("Name box", f"{area}\n")


def menu(name, item, role="menuitem"):
    return click("button", name), click(role, item)


def keys(*chords):
    return map(press, chords)


def sheet(app, number=0):
    return app.state["sheets"][number]


def texts(app, *ids):
    data = sheet(app)["data"]
    return [data.get(cell_id, {}).get("value") for cell_id in ids]


def edited(app):
    """The changed paths, without those of the cursor and the history."""
    return {path.removeprefix("sheets/") for path in app.changed if not path.startswith(CURSOR)}


def headless(state=None, area=None):
    app = HeadlessApp("spreadsheets", state or workbook(), "/spreadsheet")
    if area:
        app.do("go_to", value=area)
    return app


def test_routes_title_and_view_settings(open_app):
    app = open_app("spreadsheets", workbook()).do(click("link", "Household"))
    assert (app.route, app.changed) == ("/spreadsheet", set())
    assert "C2: 4000" in app.names("cell")
    app.do(fill("Spreadsheet title", "Home costs\n"), *menu("View", "Gridlines", "menuitemcheckbox"))
    app.do(*menu("View", "Formulas", "menuitemcheckbox"), *menu("Zoom", "150%", "menuitemcheckbox"))
    assert "C2: =B2*2" in app.names("cell")
    expected = {"title": "Home costs", "showGridlines": False, "showFormulas": True, "zoom": 150}
    assert {key: app.state[key] for key in app.changed} == expected
    app.do(go_to("B80"), back())
    assert app.names("link") == ["Home costs"]
    app.act("forward").act("reload")
    assert "B80:" in app.names("cell")


def test_a_burst_lands_in_the_right_cells_and_replays_alike(grid):
    long = "A line that is long enough to be inserted at once"
    burst = type_text(f"Gas\t80\t=B5*2\n{long}\t$5\n\n7\t2025-01-31\t=sum(b2:b5\n")
    first = grid().do(cell("A5"), burst).state
    app = grid().do(cell("A5"), burst, pixels=True)
    assert app.state == first
    assert {key: value for key, value in sheet(app)["data"].items() if key[1] > "4"} == {
        "A5": typed("Gas", "Gas"),
        "B5": typed("80", 80),
        "C5": typed("=B5*2", 160),
        "A6": typed(long, long),
        "B6": typed("$5", "$5"),
        "A8": typed("7", 7),
        "B8": typed("2025-01-31", "2025-01-31"),
        "C8": typed("=sum(b2:b5)", 2830),
    }
    assert app.state["selectedCell"] == "A9"


def typed_with_answers(*, held):
    """Type into a page whose server answers after each key or, if `held`, only after the last one."""
    scope, client, states = Scope(datetime(2026, 3, 11, tzinfo=UTC)), create_app(site).test_client(), []
    session = scope.session(site.name, None)
    session.put(workbook(), baseline=True, merge=False)

    def answer(route):
        request = route.request
        reply = client.open(
            request.url, method=request.method, data=request.post_data, environ_base={SCOPE: scope}
        )
        route.fulfill(body=reply.data, content_type=reply.content_type)

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        page.route("**/*", answer)
        page.goto("http://gridwell.test/spreadsheet")
        page.evaluate("cuakitIdle()")
        if held:
            page.evaluate(HOLD_REQUESTS)
        for key in "ArrowDown F2 s Tab 9 Enter x Tab 8 Tab Enter Delete Control+b Control+z y Enter".split():
            page.keyboard.press(key)
            states.append(session.current)
            if not held:
                page.evaluate("cuakitIdle()")
        assert (states[0] is states[-1]) == held
        page.evaluate("window.release?.(), cuakitIdle()")
    return session.current


def test_keys_that_outrun_the_server_give_the_same_state():
    # In a thread of its own, because another module's Playwright may be running in this one.
    with ThreadPoolExecutor(1) as pool:
        slow, quick = (pool.submit(typed_with_answers, held=held).result() for held in (True, False))
    data = slow["sheets"][0]["data"]
    assert [data[key]["value"] for key in ("A2", "B2", "A3", "B3", "A4")] == ["Rents", "9", "x", "8", "y"]
    assert slow == quick


def test_editing_with_keys_and_the_formula_bar(grid):
    app = grid().do(cell("B2"), type_text("9"), press("Escape"))
    assert edited(app) == set()
    app.do(press("F2"), type_text("5\n"))
    entry = app.state["undoStack"][0]
    assert entry == {
        "action": "Edit cell B2",
        "sheetId": "sheet_1",
        "timestamp": entry["timestamp"],
        "cellChanges": {"B2": {"before": typed("2000"), "after": typed("20005", 20005)}},
    }
    assert edited(app) == {
        *(f"sheet_1/data/B2/{field}" for field in ("value", "formula", "computed")),
        "sheet_1/data/C2/computed",
        "sheet_2/data/A1/computed",
    }
    assert sheet(app, 1)["data"]["A1"]["computed"] == 20755
    app.do(press("ctrl+z"))
    assert (sheet(app)["data"]["B2"], app.state["undoStack"], app.state["redoStack"]) == (
        typed("2000"),
        [],
        [entry],
    )
    app.do(press("ctrl+y"), press("ArrowDown"), fill("Formula bar", "12\n"), press("Delete"))
    assert [sheet(app)["data"][key] for key in ("B3", "B4")] == [typed("12", 12), typed("", "")]
    app.do(cell("A2", count=2), type_text("al"), cell("E2"), type_text("=SUM("))
    app.do(drag(element("cell", "B2:"), element("cell", "B3:")), type_text(")+"), cell("C3"), press("Tab"))
    app.do(type_text("x"), press("ArrowDown"), type_text("y"), click("button", "Bold"))
    assert texts(app, "A2", "E2", "F2", "F3") == ["Rental", "=SUM(B2:B3)+C3", "x", "y"]


def test_selecting_and_scrolling(grid):
    app = grid()

    def selected(*steps, pixels=False):
        app.do(*steps, pixels=pixels)
        return app.state.get("selectedCell"), app.find(element("textbox", "Name box")).value

    assert selected(drag(element("cell", "C3:"), element("cell", "B2:")), pixels=True) == ("C3", "B2:C3")
    assert app.state["selectionRange"] == ["B2", "C2", "B3", "C3"]
    assert "Sum: 6,900" in app.text
    assert selected(cell("A2"), cell("B4", modifiers=["shift"])) == ("A2", "A2:B4")
    assert selected(click("columnheader", "B")) == ("B1", "B1:B100")
    assert selected(drag(element("rowheader", "2"), element("rowheader", "3"))) == ("A2", "A2:Z3")
    assert selected(*keys("ctrl+ArrowRight", "ctrl+shift+ArrowDown", "shift+ArrowLeft")) == ("C2", "B2:C4")
    assert selected(press("ctrl+a")) == ("C2", "A1:Z100")
    assert selected(*keys("ctrl+End", "ctrl+ArrowDown")) == ("C100", "C100")
    assert selected(press("ctrl+Home")) == ("A1", "A1")
    assert app.state["selectionRange"] is None
    app.act("scroll", x=600, y=400, dx=300, dy=720)
    assert app.names("cell")[0] == "D31:"
    app.act("click", x=1273, y=740)
    assert app.names("rowheader")[-1] == "100"
    assert "Enter a cell such as B5" in app.do(go_to("no such place")).text
    assert selected(go_to("Totals!b7")) == ("B7", "B7")
    assert (app.state["activeSheetId"], edited(app)) == ("sheet_2", set())


def test_styles_and_number_formats(grid):
    app = grid().do(go_to("B4:B5"), *keys("ctrl+b", "ctrl+i", "ctrl+i"), click("button", "Underline"))
    app.do(
        click("button", "Fill color"),
        click("button", "Yellow #FFFF00"),
        click("button", "Text color"),
        pixels=True,
    )
    assert "Enter a hex color" in app.do(fill("Custom hex color", "teal\n")).text
    app.do(fill("Custom hex color", "#0f9d58\n"), fill("Font size", "14\n"), click("button", "Align center"))
    for name, item in (
        ("Font:", "Georgia"),
        ("Vertical", "Top"),
        ("wrapping", "Wrap"),
        ("rotation", "Tilt up"),
    ):
        app.do(*menu(name, item, "menuitemcheckbox"))
    app.do(click("button", "Borders"), select("Line style", "dashed"), click("menuitem", "Bottom border"))
    app.do(click("button", "Format as currency"))
    style = {
        "bold": True,
        "italic": False,
        "underline": True,
        "bg": "#FFFF00",
        "color": "#0F9D58",
        "fontSize": 14,
    }
    style |= {
        "align": "center",
        "fontFamily": "Georgia",
        "verticalAlign": "top",
        "textWrap": "wrap",
        "textRotation": 45,
    }
    borders = {"borders": {"bottom": {"style": "dashed", "width": 1, "color": "#000000"}}}
    data = sheet(app)["data"]
    assert data["B4"] == typed("450") | {"style": style, "format": "currency"}
    assert data["B5"] == typed("") | {"style": style | borders, "format": "currency"}
    assert "B4: $450.00" in app.names("cell")
    app.do(*menu("Format", "Clear formatting"))
    assert edited(app) == {"sheet_1/data/B5"}


def test_copy_cut_and_paste(grid):
    state = workbook()
    state["sheets"][0]["data"]["C2"]["style"] = {"bold": True}
    app = grid(state).do(go_to("B2:C2"), press("ctrl+c"))
    copied = {"B2": typed("2000"), "C2": typed("=B2*2", 4000) | {"style": {"bold": True}}}
    assert app.state["clipboard"] == {
        "type": "copy",
        "data": copied,
        "range": ["B2", "C2"],
        "sourceSheetId": "sheet_1",
    }
    app.do(cell("E6"), press("ctrl+v"), cell("E7"), press("ctrl+shift+v"))
    app.do(cell("E8", button="right"), click("menuitem", "Paste format only"))
    assert [sheet(app)["data"][key] for key in ("F6", "F7", "F8")] == [
        typed("=E6*2", 4000) | {"style": {"bold": True}},
        typed("4000", 4000),
        typed("") | {"style": {"bold": True}},
    ]
    app.do(cell("B3"), *menu("Edit", "Cut"), cell("H1"), press("ctrl+v"))
    assert (texts(app, "B3", "H1", "C3"), app.state["clipboard"]) == ([None, "300", "=H1*2"], None)
    app.do(
        go_to("A1:B2"), press("ctrl+c"), cell("A9"), *menu("Insert", "Note"), press("ctrl+v"), type_text("!")
    )
    app.do(*keys("ctrl+a", "ctrl+x", "Escape", "ctrl+v"))
    assert texts(app, "A9", "B9", "A10", "B10") == ["Item", "Cost", "Rent", "2000!"]


def test_filling(grid):
    app = grid().do(cell("D2"), type_text("=C2+$B$2\n"), cell("D2"), click("button", "Fill handle", count=2))
    assert texts(app, "D3", "D4", "D5") == ["=C3+$B$2", "=C4+$B$2", None]
    app.do(cell("F1"), type_text("5\n10\n"), go_to("F1:F2"))
    app.do(drag(element("button", "Fill handle"), element("cell", "F4:")), pixels=True)
    app.do(
        go_to("H1"),
        type_text("Nov\n"),
        go_to("H1:J1"),
        *menu("Edit", "Fill series"),
        go_to("A4:A6"),
        press("ctrl+d"),
    )
    assert texts(app, "F3", "F4", "I1", "J1", "A6") == ["15", "20", "Dec", "Jan", "Travel"]


def test_rows_and_columns(grid):
    app = grid().do(click("rowheader", "3", button="right"), click("menuitem", "Insert 1 row above"))
    assert (texts(app, "A3", "A4", "C4"), sheet(app)["rowCount"]) == ([None, "Food", "=B4*2"], 101)
    assert sheet(app, 1)["data"]["A1"] == typed("=SUM(Costs!B2:B5)", 2750)
    app.do(*menu("Edit", "Delete column A"))
    assert (texts(app, "A1", "B2", "C2"), sheet(app)["colCount"]) == (["Cost", "=A2*2", None], 25)
    app.do(*menu("View", "1 row", "menuitemcheckbox"), *menu("View", "2 columns", "menuitemcheckbox"))
    app.do(*menu("Format", "Resize row"), fill("Size in pixels", "40\n"))
    box = app.find(element("columnheader", "B")).box
    app.act("drag", x=box.x + box.width - 2, y=box.y + 10, to_x=box.x + box.width + 48, to_y=box.y + 10)
    settings = {"frozenRows": 1, "frozenCols": 2, "rowHeights": {"2": 40}, "columnWidths": {"1": 150}}
    assert {key: sheet(app)[key] for key in settings} == settings
    app.act("scroll", x=600, y=400, dx=200, dy=480)
    assert (app.names("rowheader")[:2], app.names("columnheader")[:3]) == (["1", "22"], ["A", "B", "E"])


def test_sorting_and_filtering(grid):
    app = grid().do(cell("B2"), *menu("Data", "Sort range"), click("button", "Sort"))
    assert texts(app, "A1", "A2", "A3", "A4", "C4") == ["Item", "Food", "Travel", "Rent", "=B4*2"]
    assert (sheet(app)["sortColumn"], sheet(app)["sortDirection"]) == ("B", "asc")
    app.do(click("button", "Create a filter"), click("button", "Filter Item"), click("button", "Sort Z to A"))
    assert texts(app, "A1", "A2", "A3", "A4") == ["Item", "Travel", "Rent", "Food"]
    app.do(
        click("button", "Filter Item"),
        fill("Search values", "re"),
        click("button", "Clear"),
        click("button", "OK"),
    )
    app.do(click("button", "Filter Cost"), select("Filter by condition", "Greater than"), pixels=True)
    app.do(fill("Condition value", "400\n"))
    assert (sheet(app)["filterRange"], app.names("rowheader")[:3]) == ("A1:Z100", ["1", "2", "5"])
    assert sheet(app)["filterCriteria"] == {
        "0": {
            "visibleValues": ["Food", "Travel"],
            "hiddenValues": ["Rent"],
            "condition": None,
            "conditionValue": None,
        },
        "1": {"visibleValues": [], "hiddenValues": [], "condition": ">400", "conditionValue": "400"},
    }
    app.do(click("button", "Remove filter"))
    assert (sheet(app)["filterRange"], sheet(app)["filterCriteria"]) == (None, {})


def test_merges_notes_links_and_validation(grid):
    app = grid().do(go_to("A1:B1"), click("button", "Merge cells"))
    data = sheet(app)["data"]
    assert data["A1"] == typed("Item") | {"isMergeAnchor": True, "mergeSpan": {"rows": 1, "cols": 2}}
    assert (data["B1"], app.names("cell")[1]) == (typed("Cost") | {"mergedWith": "A1"}, "C1: Double")
    app.do(click("button", "Unmerge cells"))
    assert sheet(app)["data"]["B1"] == typed("Cost") | {
        "isMergeAnchor": False,
        "mergeSpan": None,
        "mergedWith": None,
    }
    app.do(cell("A2"), *menu("Insert", "Note"), fill("Note", "Due soon"), SAVE)
    app.do(cell("A3"), click("button", "Insert comment"), fill("Comment", "Too high?"), SAVE)
    app.do(cell("A4"), press("ctrl+k"), fill("Link address", "https://example.com/t\n"))
    app.do(cell("E2"), *menu("Insert", "Dropdown"), fill("Items", "Yes, No"), SAVE)
    app.do(click("button", "Choose for E2"), click("menuitemcheckbox", "No"))
    app.do(cell("F2"), *menu("Insert", "Checkbox"), click("checkbox", "Tick F2"))
    data = sheet(app)["data"]
    assert [data["A2"]["note"], data["A3"]["note"], data["F2"]["value"]] == [
        "Due soon",
        "Comment: Too high?",
        "TRUE",
    ]
    assert data["A4"] == typed("Travel") | {"hyperlink": "https://example.com/t"}
    validation = {"type": "list", "criteria": {"values": ["Yes", "No"]}, "showWarning": True}
    assert data["E2"] == typed("No", "No") | {"validation": validation}
    app.do(cell("A4"), click("button", "Insert link"), click("button", "Remove link"))
    assert sheet(app)["data"]["A4"] == typed("Travel")


def test_sheet_tabs(grid):
    app = grid().do(cell("B2"), click("tab", "Totals"))
    assert (app.state["activeSheetId"], app.state["selectedCell"]) == ("sheet_2", "A1")
    app.do(click("button", "Add sheet", count=2))
    assert re.fullmatch(r"sheet_\d{13}", sheet(app, 2)["id"])
    assert (sheet(app, 2)["name"], app.state["activeSheetId"]) == ("Sheet3", sheet(app, 2)["id"])
    app.do(*menu("Options for Sheet3", "Delete"))
    assert (edited(app), app.state["activeSheetId"]) == (set(), "sheet_2")
    app.do(*menu("Options for Costs", "Duplicate"))
    assert sheet(app, 1) == sheet(app) | {"id": app.state["activeSheetId"], "name": "Copy of Costs"}
    assert (
        "Another sheet has that name"
        in app.do(click("tab", "Costs", count=2), fill("Sheet name", "totals\n")).text
    )
    app.do(
        fill("Sheet name", "Our costs\n"),
        click("tab", "Totals", button="right"),
        click("button", "Red #FF0000"),
    )
    app.do(click("button", "Options for Our costs"), fill("Custom hex color", "1a73e8\n"))
    app.do(*menu("Options for Totals", "Move left"), *menu("Options for Copy", "Hide sheet"))
    assert [(each["name"], each.get("tabColor"), each.get("isHidden")) for each in app.state["sheets"]] == [
        ("Our costs", "#1A73E8", None),
        ("Totals", "#FF0000", None),
        ("Copy of Costs", None, True),
    ]
    assert sheet(app, 1)["data"]["A1"] == typed("=SUM('Our costs'!B2:B4)", 2750)
    assert len(app.do(*menu("All sheets", "Copy of Costs", "menuitemcheckbox")).names("tab")) == 3


def test_a_formula_takes_references_from_another_sheet_and_returns_to_its_cell(grid):
    app = grid().do(click("tab", "Totals"), cell("B2"), type_text("=SUM("), click("tab", "Costs"))
    app.do(drag(element("cell", "B2:"), element("cell", "B3:")), type_text(")\n"), pixels=True)
    assert sheet(app, 1)["data"]["B2"] == typed("=SUM('Costs'!B2:B3)", 2300)
    assert (app.state["activeSheetId"], app.state["selectedCell"]) == ("sheet_2", "B3")
    assert texts(app, "A1", "B2", "B3") == ["Item", "2000", "300"]


def test_a_chart_is_dragged_and_deleted_without_touching_the_cells(grid):
    chart = {"id": "chart_1", "type": "bar", "title": "Costs", "dataRange": "A1:B4", "sheetId": "sheet_1"}
    app = grid(workbook() | {"charts": [chart]}).do(go_to("A1:B4"))
    x, y = app.find(element("button", "Edit chart")).point
    start, end = (app.find(element("cell", name)).box for name in ("C2:", "B4:"))
    app.act("drag", x=x - 100, y=y, to_x=x - 100 + end.x - start.x, to_y=y + end.y - start.y)
    assert app.state["charts"][0]["position"] == {"row": 3, "col": 4}
    assert (app.do(press("Delete")).state["charts"], texts(app, "B2")) == ([], ["2000"])


def test_a_result_is_shown_in_the_format_of_its_inputs():
    rows = {
        "A1": "3/15/2026",
        "A2": "$1,200.5",
        "A3": "=A1+1",
        "A4": "=A3-A1",
        "A5": "=SUM(A2:A2)*2",
        "A6": "=A5/A2",
    }
    state = {"sheets": [{"id": "sheet_1", "data": {key: typed(text) for key, text in rows.items()}}]}
    html = HeadlessApp("spreadsheets", state, "/spreadsheet").html()
    assert re.findall(r'aria-label="A[3-6]: ([^"]*)"', html) == ["3/16/2026", "1", "$2,401.00", "2"]


def test_names_rules_and_charts(grid):
    app = grid().do(go_to("B2:B4"), go_to("Spend"), *menu("Data", "Named ranges"))
    app.do(fill("Name", "Spend"), fill("Range", "b2:b3\n"), cell("E1"), type_text("=SUM(spend)\n"))
    assert app.state["namedRanges"] == [{"name": "Spend", "sheetId": "sheet_1", "range": "B2:B3"}]
    assert "E1: 2300" in app.names("cell")
    app.do(*menu("Data", "Named ranges"), click("button", "Remove Spend"), press("Escape"))
    assert sheet(app)["data"]["E1"]["computed"] == "#ERROR!"
    app.do(
        go_to("B2:B4"),
        *menu("Format", "Conditional"),
        fill("Value or formula", "400"),
        select("Fill color", "Red"),
    )
    (rule,) = app.do(click("button", "Add rule")).state["conditionalFormats"]
    condition = {"type": "greaterThan", "value": 400}
    assert rule == {
        "id": rule["id"],
        "range": "B2:B4",
        "sheetId": "sheet_1",
        "condition": condition,
        "format": {"bg": "#FF0000"},
    }
    app.do(*menu("Format", "Conditional"), click("button", "Remove rule"), press("Escape"))
    (chart,) = app.do(go_to("A1:B4"), click("button", "Insert chart"), click("button", "Insert")).state[
        "charts"
    ]
    assert re.fullmatch(r"chart_\d{13}", chart.pop("id"))
    place = {"position": {"row": 1, "col": 5}, "size": {"width": 600, "height": 360}}
    assert chart == {
        "type": "bar",
        "title": "Costs chart",
        "dataRange": "A1:B4",
        "sheetId": "sheet_1",
        **place,
    }
    assert app.names("img") == ["Costs chart. Rent: 2,000; Food: 300; Travel: 450"]
    app.do(click("button", "Edit chart"), select("Chart type", "Pie chart"), SAVE)
    assert [each["type"] for each in app.state["charts"]] == ["pie"]
    app.do(click("button", "Delete chart"))
    assert app.state["charts"] == app.state["conditionalFormats"] == app.state["namedRanges"] == []


def test_find_and_replace(grid):
    app = grid().do(press("ctrl+h"), fill("Find", "t\n"))
    assert "3 of 4: Costs!A2" in app.do(press("Enter")).text
    app.do(
        fill("Find", "ra"),
        fill("Replace with", "RA"),
        click("button", "Find next"),
        click("button", "Replace"),
    )
    app.do(fill("Find", "00"), fill("Replace with", "5"), click("button", "Replace all"))
    assert texts(app, "A4", "B2", "B3") == ["TRAvel", "250", "35"]
    assert ("Replaced in 2 cells." in app.text, sheet(app)["data"]["C3"]["computed"]) == (True, 70)


def test_sparse_and_odd_states_are_read(grid):
    data = {"A1": "Bare", "A2": {"value": 5}, "A3": {"formula": "=A2*2", "value": "10"}, "A4": typed("Gone")}
    data |= {
        "B2": typed("0.25") | {"format": "percent"},
        "B3": typed("=GOOGLEFINANCE(1)", 7),
        "B5": typed("x"),
    }
    criteria = {"0": ["Gone"], "B": {"condition": "<>", "conditionValue": "x"}}
    undo = {
        "action": "Edit cell A2",
        "sheetId": "s",
        "cellChanges": {"A2": {"before": None, "after": {"value": 5}}},
    }
    state = {"sheets": [{"id": "s", "data": data, "filterCriteria": criteria}], "undoStack": [undo]}
    app = grid(state | {"selectedCell": "A2", "selectionRange": ["A2", "B3"]})
    assert {"A1: Bare", "A2: 5", "A3: 10", "B2: 25.00%", "B3: 7"} <= set(app.names("cell"))
    assert (app.names("rowheader")[:4], app.find(element("textbox", "Name box")).value) == (
        ["1", "2", "3", "6"],
        "A2:B3",
    )
    assert edited(app.do(click("button", "Undo"))) == {"s/data/A2", "s/data/A3/computed"}


def test_a_full_sheet_stays_readable_when_zoomed_out(grid):
    data = {
        f"{c}{n}": typed(f"Some words in {c}{n}") for n in range(1, 71) for c in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    }
    assert 10_000 < len(grid({"sheets": [{"id": "s", "data": data}], "zoom": 50}).text) < 24_000


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["7"], ["7", "7"]),
        (["0.1", "0.2"], ["0.3", "0.4"]),
        (["Week 09"], ["Week 10", "Week 11"]),
        (["2026-02-28"], ["2026-03-01", "2026-03-02"]),
        (["1/15/2026", "2/15/2026"], ["3/15/2026", "4/15/2026"]),
        (["Sunday"], ["Monday", "Tuesday"]),
        (["a", "b"], ["a", "b"]),
    ],
)
def test_the_fill_handle_continues_a_series(given, expected):
    app = headless(area="F1")
    app.do("paste", part="all", value="\n".join(given))
    app.do("drag_fill", value=f"F{len(given) + 2}")
    assert texts(app, f"F{len(given) + 1}", f"F{len(given) + 2}") == expected


def test_deleting_rows_moves_what_refers_to_them_and_spares_filtered_rows():
    state = workbook(filterRange="A1:C4", filterCriteria={"0": ["Food"]}, rowHeights={"2": 50})
    state["sheets"][1]["data"]["A2"] = typed("=Costs!B2")
    state["namedRanges"] = [{"name": "Spend", "sheetId": "sheet_1", "range": "B2:B4"}]
    state["charts"] = [{"id": "c", "sheetId": "sheet_2", "dataRange": "Costs!A1:B4"}]
    app = headless(state, "A2:A4")
    app.do("delete_lines", axis=0)
    assert (texts(app, "A2", "C2", "A3"), sheet(app)["rowHeights"]) == (["Food", "=B2*2", None], {"1": 50})
    assert sheet(app, 1)["data"] == {"A1": typed("=SUM(Costs!B2:B2)", 300), "A2": typed("=#REF!", "#ERROR!")}
    assert (app.state["namedRanges"][0]["range"], app.state["charts"][0]["dataRange"]) == (
        "B2:B2",
        "Costs!A1:B2",
    )
    app.do("undo")
    assert damage(app) == []


def test_retyping_restores_a_cell_however_it_was_spelled():
    state = workbook()
    state["sheets"][0]["data"]["B2"] = {"value": 2000, "formula": ""}
    app = headless(state, "B2")
    app.do("enter_text", value="1")
    app.do("enter_text", value="2000")
    assert damage(app) == []


def test_typing_goes_on_past_a_rejected_entry_and_the_last_row():
    state = workbook(rowCount=4)
    state["sheets"][0]["data"]["B4"]["validation"] = {
        "type": "number",
        "criteria": {"max": 9},
        "showWarning": False,
    }
    app = headless(state, "B4")
    app.do("enter_text", value="10", form={"key": "Enter"})
    assert app.toast.text == "“10” was not entered in B4. Enter 9 or less."
    app.do("enter_text", value="11", form={"key": "Enter"})
    assert (texts(app, "B4", "B5"), sheet(app)["rowCount"]) == (["450", "11"], 5)


def test_the_history_keeps_a_hundred_steps_and_undoes_large_ones():
    app = headless(area="E1")
    for number in range(105):
        app.do("enter_text", value=str(number))
    assert len(app.state["undoStack"]) == 100
    app = headless(full_state(1000), "A2")
    app.do("sort_sheet", column=2, order="asc")
    app.do("insert_lines", axis=0, after=False)
    app.do("undo")
    app.do("undo")
    assert damage(app) == []


CHANGES = [
    *(("enter_text", {"value": text}) for text in ("7", "Mon", "=SUM(A1:B3)+Totals!A1", "=C2")),
    *(("copy_cells", {"kind": kind}) for kind in ("copy", "cut")),
    *(("paste", {"part": part}) for part in ("all", "all", "values", "formats")),
    *(("insert_lines", {"axis": axis, "after": bool(axis)}) for axis in (0, 1)),
    *((name, {"axis": axis}) for name in ("delete_lines", "fill_selection") for axis in (0, 1)),
    *(
        (name, {})
        for name in ("clear_cells", "merge_cells", "unmerge_cells", "toggle_filter", "undo", "redo")
    ),
    ("toggle_style", {"name": "bold"}),
    ("drag_fill", {"value": "D7"}),
    ("sort_sheet", {"column": 1, "order": "desc"}),
    ("apply_filter", {"column": 1, "form": {"condition": ">{}", "operand": "400"}}),
]


@pytest.mark.parametrize("seed", range(8))
def test_any_changes_keep_results_current_and_can_all_be_undone(seed):
    app, rng = headless(), Random(seed)
    for _ in range(40):
        corners = (f"{rng.choice('ABCD')}{rng.randint(1, 6)}" for _ in range(rng.randint(1, 2)))
        app.do("go_to", value=rng.choice(("Costs!", "Costs!", "Totals!")) + ":".join(corners))
        name, args = rng.choice(CHANGES)
        try:
            app.do(name, **args)
        except ConformanceError as error:
            if "was refused" not in str(error):
                raise
        book = Book(SimpleNamespace(state=site.shape.parse(app.state, None), now=None))
        for each in book.sheets:
            for position, text in each.formulas():
                result = stored(each.value(*position))
                assert each.cell(*position).get("computed", result) == result, (name, text)
    app.html()
    while app.state["undoStack"]:
        app.do("undo")
    assert damage(app) == []


def test_every_action_has_a_test(app_browser):
    assert app_browser.untested_actions("spreadsheets") == set()
