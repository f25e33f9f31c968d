BROWSING = ()
FINAL = {}


def _select(app, area, sheet="Orders"):
    app.do("go_to", value=f"{sheet}!{area}")


def _sheet(app, name="Orders"):
    return next(sheet for sheet in app.state["sheets"] if sheet["name"] == name)


def _undo(app, steps):
    for _ in range(steps):
        app.do("undo")


def retype(app, rng):
    cell_id = f"{rng.choice('ACFH')}{rng.randint(2, 40)}"
    text = _sheet(app)["data"][cell_id]["value"]
    _select(app, cell_id)
    app.do("enter_text", value="=1/3")
    app.do("clear_cells")
    yield
    app.do("enter_text", value=text)


def type_in_blank_cells(app, rng):
    _select(app, "K2")
    app.do("enter_text", value="Slip", form={"key": "Tab"})
    app.do("choose_value", cell_id="L2", text="TRUE")
    yield
    _select(app, "K2:L2")
    app.do("clear_cells")


def style(app, rng):
    _select(app, "H3:K5")
    app.do("toggle_style", name="bold")
    app.do("type_color", name="bg", form={"hex": "#ff0"})
    app.do("set_style", name="color", to="#FF0000")
    app.do("type_font_size", value="14")
    app.do("set_borders", which="all", form={"line": "solid", "width": "1", "hex": "#000"})
    yield
    app.do("toggle_style", name="bold")
    app.do("set_style", name="bg", to="")
    app.do("set_style", name="color", to="#000000")
    app.do("type_font_size", value="10")
    app.do("set_borders", which="none", form={"line": "solid", "width": "1", "hex": "#000"})


def format_and_merge(app, rng):
    _select(app, "E3:F4")
    app.do("set_format", to="percent")
    app.do("merge_cells")
    yield
    app.do("unmerge_cells")
    app.do("clear_formatting")


def annotate(app, rng):
    _select(app, "C5")
    app.do("save_note", prefix="", form={"note": "Slip"})
    app.do("save_link", form={"link": "https://example.com", "text": _sheet(app)["data"]["C5"]["value"]})
    app.do("insert_checkboxes")
    app.do("save_dropdown", form={"items": "a, b"})
    yield
    for field in ("note", "hyperlink", "validation"):
        app.do("remove_from_cells", field=field)


def insert_and_delete(app, rng):
    axis = rng.randrange(2)
    _select(app, f"G{rng.randint(2, 30)}")
    app.do("insert_lines", axis=axis, after=False)
    yield
    app.do("delete_lines", axis=axis)


def paste_and_fill(app, rng):
    _select(app, "F2:H3")
    app.do("copy_cells", kind="cut")
    _select(app, "G6")
    app.do("paste", part="all")
    app.do("drag_fill", value="I12")
    app.do("fill_selection", axis=1)
    _select(app, "A81:A85")
    app.do("fill_series")
    app.do("replace_text", everywhere=True, form={"find": "North", "replacement": "N", "scope": "all"})
    yield
    _undo(app, 5)


def sort_and_delete(app, rng):
    _select(app, "A4")
    app.do("sort_sheet", column=2, order="desc")
    app.do("sort_range", form={"column": "3", "order": "asc"})
    app.do("delete_lines", axis=rng.randrange(2))
    app.do("undo")
    app.do("redo")
    yield
    _undo(app, 3)


def filter_rows(app, rng):
    _select(app, "A1")
    app.do("toggle_filter")
    app.do("apply_filter", column=5, form={"condition": ">{}", "operand": "9"})
    yield
    app.do("toggle_filter")


def freeze_and_resize(app, rng):
    _select(app, "B3")
    app.do("freeze", axis=0, count=2)
    app.do("resize_lines", axis=0, form={"pixels": "60"})
    app.do("drag_size", value="B:B", form={"pixels": "180"})
    yield
    app.do("freeze", axis=0, count=1)
    app.do("resize_lines", axis=0, form={"fit": "on"})
    app.do("resize_lines", axis=1, form={"pixels": "100"})


def change_a_tab(app, rng):
    at = {"sheet_id": _sheet(app, "Staff")["id"]}
    app.do("rename_sheet", form={"name": "Slip"}, **at)
    app.do("type_tab_color", form={"hex": "0F9D58"}, **at)
    app.do("hide_sheet", **at)
    yield
    app.do("switch_sheet", **at)
    app.do("color_tab", to=None, **at)
    app.do("rename_sheet", form={"name": "Staff"}, **at)


def add_and_delete_sheets(app, rng):
    app.do("add_sheet")
    added = app.state["activeSheetId"]
    app.do("duplicate_sheet", sheet_id=_sheet(app, "Staff")["id"])
    copy = app.state["activeSheetId"]
    app.do("delete_sheet", sheet_id=_sheet(app)["id"])
    yield
    app.do("undo")
    app.do("delete_sheet", sheet_id=added)
    app.do("delete_sheet", sheet_id=copy)


def add_charts_rules_and_names(app, rng):
    app.do("save_chart", chart_id=None, form={"range": "A1:B5", "cell": "F2", "type": "pie"})
    app.do("pick_chart", value=app.state["charts"][-1]["id"], form={"to": "G4"})
    app.do("save_rule", rule_id=None, form={"range": "A1:B5", "type": "isEmpty", "bold": "on"})
    app.do("name_range", form={"name": "Slip", "range": "A1"})
    yield
    app.do("delete_chart", chart_id=app.state["charts"][-1]["id"])
    app.do("remove_rule", rule_id=app.state["conditionalFormats"][-1]["id"])
    app.do("remove_name", name="Slip")


def change_settings(app, rng):
    title = app.state["title"]
    app.do("rename_workbook", form={"title": "Slip"})
    app.do("set_option", name="zoom", to=150)
    yield
    app.do("rename_workbook", form={"title": title})
    app.do("set_option", name="zoom", to=100)
