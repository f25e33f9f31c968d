import re

import pytest

from cuakit.authoring import click, element, fill, press, select, type_text

TEXT = "Document content"
STAMP = "2026-03-01T09:00:00+02:00"
EDITED = {"documents/d1/content", "documents/d1/updated", "ui/currentDocId"}


def doc(id, title, content="<p>Text</p>", **fields):
    return {
        "id": id,
        "title": title,
        "content": content,
        "ownerId": "user-1",
        "starred": False,
        "created": STAMP,
        "updated": STAMP,
        "sharedWith": [],
        "linkSharing": {"enabled": False, "permission": "viewer"},
    } | fields


def library(content="<p>One fish, two <b>fish</b></p>\n<p>Red Fish</p>", **fields):
    shared = [{"userId": "user-1", "permission": "editor"}]
    docs = [
        doc("d1", "Plan", content, **fields),
        doc(
            "d2", "Budget", ownerId="user-2", starred=True, sharedWith=shared, updated="2026-03-05T09:00:00Z"
        ),
        doc("d3", "Zoo plan", created="2026-03-02T09:00:00Z", updated="2026-03-03T09:00:00Z"),
    ]
    remark = {"userId": "user-2", "resolved": False, "created": STAMP, "quotedText": "", "replies": []}
    return {
        "documents": {each["id"]: each for each in docs},
        "comments": [remark | {"id": f"c{n}", "docId": f"d{n}", "content": "Why?"} for n in (1, 2)],
        "ui": {"currentDocId": None},
    }


@pytest.fixture
def home(open_app):
    return open_app("documents", library())


@pytest.fixture
def edit(open_app):
    return lambda *content, **fields: open_app("documents", library(*content, **fields), "/document/d1")


def plan(app):
    return app.state["documents"]["d1"]


def content(app):
    return plan(app)["content"]


def tool(name):
    return click("button", name, within=element("toolbar", "Formatting"))


def menu(title, item, role="menuitem"):
    return click("menuitem", title, within=element("menubar")), click(role, item, within=element("menu"))


def more(title, item):
    return click("button", "More actions", within=element("listitem", title)), click("menuitem", item)


def find(words):
    return press("ctrl+f"), type_text(words), press("Escape")


def test_the_list_is_searched_sorted_and_filtered(home):
    assert home.names("link") == ["Budget", "Zoo plan", "Plan"]
    home.do(click("button", "Sort"), click("menuitemcheckbox", "Title"))
    assert home.names("link") == ["Budget", "Plan", "Zoo plan"]
    home.do(click("button", "Sort"), click("menuitemcheckbox", "Date created"))
    assert home.names("link")[0] == "Zoo plan"
    home.do(click("button", "Filter"), click("menuitemcheckbox", "Owned by me"))
    assert (home.names("link"), home.changed) == (["Zoo plan", "Plan"], set())
    home.do(fill("Search documents", "ZOO "), click("button", "List view"))
    assert home.names("link") == ["Zoo plan"]
    assert home.state["ui"] == {"currentDocId": None, "searchQuery": "ZOO ", "documentListView": "list"}


def test_routes_mark_the_open_document(open_app):
    app = open_app("documents", library() | {"ui": {"currentDocId": "d2"}})
    assert app.changed == set()
    assert app.do(click("link", "Plan")).route == "/document/d1"
    assert (app.state["ui"], app.changed) == ({"currentDocId": "d1"}, {"ui/currentDocId"})
    assert app.act("back").state["ui"] == {"currentDocId": None}
    assert [app.go(route).route for route in ("/nowhere", "/document/gone")] == ["/", "/"]


def test_new_documents_templates_and_copies(home):
    def opened():
        return home.state["documents"][home.route.rpartition("/")[2]]

    home.do(click("button", "Blank"))
    made = opened()
    assert re.fullmatch(r"doc-\d{13}", made["id"])
    assert made == doc(made["id"], "Untitled Document", "", created=made["updated"], updated=made["created"])
    titles = {"Resume": "My Resume", "Letter": "Letter", "Project proposal": "Project Proposal"}
    for name, title in (titles | {"Meeting notes": "Meeting Notes", "Brochure": "Brochure"}).items():
        home.do(click("link", "Quillpad home"), click("button", name))
        assert (opened()["title"], opened()["content"][:2]) == (title, "<h")
    home.do(click("link", "Quillpad home"), *more("Budget", "Make a copy"))
    made = opened()
    assert made == doc(made["id"], "Copy of Budget", created=made["updated"], updated=made["created"])
    assert home.state["comments"] == library()["comments"]


def test_star_rename_move_and_delete(home):
    home.do(click("button", "Star", within=element("listitem", "Zoo plan")))
    assert home.changed == {"documents/d3/starred"}
    home.do(*more("Zoo plan", "Rename"), fill("New name", " Park \n"))
    home.do(*more("Park", "Move to folder"), click("radio", "Archive"), click("button", "Move"))
    park = home.state["documents"]["d3"]
    assert (park["title"], park["folder"], park["updated"][:10]) == ("Park", "Archive", "2026-03-11")
    home.do(click("link", "Plan"), fill("Document title", ""))
    assert plan(home)["title"] == "Untitled Document"
    assert plan(home.do(type_text("Big plan ")))["title"] == "Big plan"
    home.do(*menu("File", "Delete"), click("button", "Delete"))
    assert (home.route, list(home.state["documents"])) == ("/", ["d2", "d3"])
    assert (home.state["comments"], home.state["ui"]) == (library()["comments"][1:], {"currentDocId": None})


def test_typing_is_saved_and_can_be_undone(edit):
    app = edit()
    app.do(click("textbox", TEXT), press("ctrl+Home"), press("ctrl+b"), press("ctrl+End"), press("Delete"))
    assert app.changed == {"ui/currentDocId"}
    first = "<p>One fish, two <strong>fish</strong></p>"
    app.do(type_text(" <&>\nBlue one"), press("ctrl+Backspace"), press("Backspace"), press("shift+Enter"))
    assert content(app) == f"{first}<p>Red Fish &lt;&amp;&gt;</p><p>Blue<br></p>"
    assert app.changed == EDITED
    app.do(press("Backspace"), press("Home"), press("Backspace"))
    assert content(app) == f"{first}<p>Red Fish &lt;&amp;&gt;Blue</p>"
    assert content(app.do(tool("Undo"))).endswith("<p>Blue</p>")
    assert content(app.do(press("ctrl+y"))).endswith("&gt;Blue</p>")
    app.do(*find("two fish"), press("ctrl+x"), press("ctrl+End"), press("ctrl+v"))
    assert content(app) == "<p>One fish, </p><p>Red Fish &lt;&amp;&gt;Bluetwo <strong>fish</strong></p>"
    app.do(fill(TEXT, "A line that is long enough to be inserted at once"))
    assert content(app) == "<p>A line that is long enough to be inserted at once</p>"


def test_marks(edit):
    app = edit("<p>a word here</p>").do(*find("word"))
    for name, tag in {"Bold": "strong", "Italic": "em", "Underline": "u", "Strikethrough": "s"}.items():
        assert content(app.do(tool(name))) == f"<p>a <{tag}>word</{tag}> here</p>"
        assert "pressed" in app.find(element("button", name)).states
        app.do(tool(name))
    app.do(tool("Text color"), click("menuitem", "Red"), select("Font", "Georgia"), select("Font size", "18"))
    app.do(tool("Highlight color"), click("menuitem", "Yellow"))
    style = "color: #ff0000; font-family: Georgia; font-size: 18pt"
    assert content(app) == f'<p>a <span style="{style}"><mark>word</mark></span> here</p>'
    app.do(tool("Clear formatting"), tool("Insert link"), fill("Link address", "example.com/a\n"))
    assert content(app) == '<p>a <a href="https://example.com/a">word</a> here</p>'
    app.do(*menu("Format", "Remove link"), *menu("Format", "Inline code"))
    app.do(press("End"), press("ctrl+i"), type_text("!!"))
    assert content(app) == "<p>a <code>word</code> here<em>!!</em></p>"


def test_blocks_and_lists(edit):
    app = edit("")
    app.do(
        select("Text style", "Heading 2"), type_text("T"), select("Zoom", "90%"), type_text("o"), pixels=True
    )
    app.do(tool("Align center"), type_text("p\n"), tool("Bulleted list"))
    app.do(type_text("a\n\tb\n\nc\n\nend"), *menu("Format", "Block quote"))
    assert content(app) == (
        '<h2 style="text-align: center">Top</h2><ul><li><p>a</p><ul><li><p>b</p></li></ul></li>'
        "<li><p>c</p></li></ul><blockquote><p>end</p></blockquote>"
    )
    app.do(fill(TEXT, "a\nb"), press("ctrl+a"), tool("Numbered list"))
    assert content(app) == "<ol><li><p>a</p></li><li><p>b</p></li></ol>"
    app.do(tool("Checklist"), click("checkbox", "b"))
    item = '<li data-checked="{}" data-type="taskItem"><p>{}</p></li>'
    assert (
        content(app) == f'<ul data-type="taskList">{item.format("false", "a")}{item.format("true", "b")}</ul>'
    )
    app.do(fill(TEXT, "x"), select("Text style", "Code block"), type_text("\ny\n\nz"))
    app.do(*menu("Insert", "Horizontal line"))
    assert content(app) == "<pre><code>x\ny</code></pre><p>z</p><hr><p></p>"


def test_tables_and_pictures(edit):
    picture = '<p><img src="https://example.com/a.png?x=1&amp;y=2" alt="A"></p>'
    app = edit(picture).do(
        *menu("Insert", "Table"), click("menuitem", "1 row, 2 columns"), type_text("a\tb\tc")
    )
    head = "<tr><th><p>a</p></th><th><p>b</p></th></tr>"
    body = "<tr><td><p>c</p></td><td><p></p></td></tr>"
    assert content(app) == f"{picture}<table><tbody>{head}{body}</tbody></table><p></p>"
    app.do(*menu("Table", "Insert column right"), *menu("Table", "Delete column"))
    assert content(app).count("<td>") == 2
    assert "<p>a</p>" not in content(app)
    app.do(
        *menu("Table", "Delete table"), tool("Insert image"), fill("Image address", "https://example.com/b\n")
    )
    assert content(app) == f'{picture}<p><img src="https://example.com/b"></p>'
    app.do(tool("Insert image"))
    app.act("upload", ref=app.find(element("button", "Upload")).ref, name="c.png", text="hi")
    assert content(app).endswith('<img src="data:image/png;base64,aGk=" alt="c.png"></p>')


def test_find_and_replace(edit):
    app = edit().do(*menu("Edit", "Find and replace"), fill("Find", "fish"), fill("Replace with", "cat"))
    assert "1 of 3" in app.text
    assert app.changed == {"ui/currentDocId", "ui/findReplaceOpen"}
    app.do(click("button", "Next match"), click("button", "Replace"))
    assert content(app) == "<p>One fish, two <strong>cat</strong></p><p>Red Fish</p>"
    app.do(click("checkbox", "Match case"), click("button", "Replace all"), click("button", "Close find"))
    assert content(app) == "<p>One cat, two <strong>cat</strong></p><p>Red Fish</p>"
    assert app.state["ui"]["findReplaceOpen"] is False


def test_sharing(edit):
    app = edit().do(click("button", "Share"))
    for refused, message in (("demo@example.com", "already has access"), ("x@example.com", "No one in")):
        assert message in app.do(fill("Add people", f"{refused}\n")).text
    assert app.changed == {"ui/currentDocId", "ui/shareDialogOpen"}
    app.do(fill("Add people", "ali"), click("option", "Alice Chen"), click("button", "Share"))
    app.do(select("Role", "Editor"), fill("Add people", "Bob Smith\n"))
    alice, bob = {"userId": "user-2", "permission": "viewer"}, {"userId": "user-3", "permission": "editor"}
    assert (plan(app)["sharedWith"], plan(app)["updated"][:10]) == ([alice, bob], "2026-03-11")
    assert "already has access" in app.do(fill("Add people", "bob@example.com\n")).text
    app.do(select("Role of Bob", "Commenter"), click("button", "Remove Alice"))
    app.do(select("Link sharing", "Anyone with the link"), select("Link role", "Editor"))
    assert plan(app)["sharedWith"] == [bob | {"permission": "commenter"}]
    assert plan(app)["linkSharing"] == {"enabled": True, "permission": "editor"}
    app.do(select("Link sharing", "Restricted"), click("button", "Done"))
    assert (plan(app)["linkSharing"]["enabled"], app.state["ui"]["shareDialogOpen"]) == (False, False)


def test_comments(edit):
    app = edit().do(
        *find("two fish"), tool("Add comment"), type_text("Sure?\n"), fill("New comment", "Plain\n")
    )
    first, _, quoted, plain = app.state["comments"]
    assert re.fullmatch(r"comment-\d{13}", quoted["id"])
    own = {"id": quoted["id"], "created": quoted["created"], "userId": "user-1"}
    assert quoted == first | own | {"content": "Sure?", "quotedText": "two fish"}
    assert (plain["quotedText"], app.state["ui"]["sidebarOpen"]) == ("", True)
    thread = element("article", "Why?")
    app.do(fill("Reply", "Because\n", within=thread), click("button", "Resolve", within=thread))
    (reply,) = app.state["comments"][0]["replies"]
    assert (reply["id"][:6], reply["userId"], reply["content"], len(reply)) == (
        "reply-",
        "user-1",
        "Because",
        4,
    )
    assert app.state["comments"][0]["resolved"] is True
    assert app.do(click("button", "Reopen")).state["comments"][0]["resolved"] is False
    app.do(click("button", "Delete comment", within=thread), click("button", "Close comments"))
    assert (app.state["comments"][1:], app.state["ui"]["sidebarOpen"]) == ([quoted, plain], False)
    assert app.state["documents"] == library()["documents"]


def test_versions(edit):
    old = [
        {"id": f"version-{n}", "name": f"Take {n}.", "created": STAMP, "content": f"<p>{n}</p>"}
        for n in range(30)
    ]
    app = edit("<p>Now</p>", versions=old)
    app.do(*menu("File", "Name current version"), fill("Version name", "Final\n"))
    named, *rest = plan(app)["versions"]
    assert set(named) == {"id", "label", "timestamp", "author", "color", "content"}
    assert (named["id"][:2], named["label"], named["author"]) == ("v-", "Final", "Demo User")
    assert (rest, plan(app)["updated"]) == (old[:29], STAMP)
    app.do(click("button", "Version history"), click("button", "Take 2."), click("button", "Restore this"))
    backup = plan(app.do(click("button", "Restore")))["versions"][0]
    assert (backup["label"], backup["content"], content(app)) == ("Before restore", "<p>Now</p>", "<p>2</p>")
    assert (app.find(element("textbox", TEXT)).value, plan(app)["updated"][:10]) == ("2", "2026-03-11")


def test_modes_zoom_and_page(edit):
    app = edit()
    for mode in ("Suggesting", "Viewing"):
        app.do(tool("Mode"), click("menuitemcheckbox", mode), click("document", TEXT), type_text("x"))
        assert (app.state["ui"]["viewMode"], app.changed) == (
            mode.lower(),
            {"ui/currentDocId", "ui/viewMode"},
        )
    app.do(*find("Red"), tool("Add comment"), type_text("Hm\n"))
    assert app.state["comments"][-1]["quotedText"] == "Red"
    app.do(*menu("View", "Editing", "menuitemcheckbox"), select("Zoom", "150%"))
    for name in ("print layout", "ruler", "outline", "equation toolbar"):
        app.do(*menu("View", f"Show {name}", "menuitemcheckbox"))
    shown = {
        "zoom": 150,
        "printLayout": False,
        "rulerOpen": False,
        "outlineOpen": True,
        "equationToolbarOpen": True,
    }
    assert app.state["ui"].items() >= shown.items()
    app.do(*menu("File", "Page setup"), click("radio", "Landscape"), click("button", "Save"))
    app.do(*menu("Insert", "Header and footer"), fill("Header", "Draft\n"), click("button", "Insert π"))
    assert plan(app)["pageSetup"] == {"pageSize": "Letter", "orientation": "landscape", "margins": "normal"}
    assert (plan(app)["sections"], content(app)[:7]) == ({"header": "Draft", "footer": ""}, "<p>πOne")


def test_an_edit_that_would_multiply_the_text_is_refused(edit):
    app = edit(f"<p>{'here we see ' * 20}</p>")
    app.do(
        press("ctrl+f"), fill("Find", "e"), fill("Replace with", "e" * 200), click("button", "Replace all")
    )
    once = content(app)
    assert len(once) > 20_000
    assert "too long" in app.do(click("button", "Replace all")).text
    app.do(
        click("button", "Close find"), press("ctrl+a"), press("ctrl+c"), press("ctrl+End"), press("ctrl+v")
    )
    assert ("too long" in app.text, content(app)) == (True, once)
    assert content(app.do(type_text("!"))) == once.replace("</p>", "!</p>")


def test_a_comment_is_on_the_words_that_were_selected(edit):
    app = edit("<p>fish</p>" + "<p>and more</p>" * 80 + "<p>fish</p><h2>End</h2>")
    app.do(
        press("ctrl+f"), type_text("fish\n"), press("Escape"), tool("Add comment"), type_text("This one\n")
    )
    assert app.state["comments"][-1].items() >= {"quotedText": "fish", "quoteNumber": 1}.items()
    top = app.act("reload").find(element("textbox", TEXT)).box[1]
    assert app.do(click("button", "fish")).find(element("textbox", TEXT)).box[1] < top - 1000


def test_own_remarks_are_corrected_and_deleted(edit):
    app = (
        edit()
        .do(click("button", "Comments"), fill("Reply", "Becuase"), fill("New comment", "Hm"))
        .act("reload")
    )
    app.do(click("button", "Send reply"), click("button", "Edit reply"), fill("Edited text", "Because\n"))
    app.do(click("button", "Comment"), click("button", "Edit comment"), type_text("m\n"))
    first, _, own = app.state["comments"]
    assert (first["replies"][0]["content"], own["content"]) == ("Because", "Hmm")
    app.do(
        click("button", "Delete reply"), click("button", "Delete comment", within=element("article", "Why?"))
    )
    app.do(click("button", "Undo", within=element("status")))
    assert app.state["comments"][:2] == library()["comments"]


def test_a_version_is_renamed_and_deleted(edit):
    app = edit().do(*menu("File", "Name current version"), fill("Version name", "Frist\n"))
    app.do(click("button", "Version history"), click("button", "Frist"), click("button", "Rename version"))
    assert plan(app.do(fill("Version name", "First\n")))["versions"][0]["label"] == "First"
    assert plan(app.do(click("button", "Delete version"), click("button", "Delete")))["versions"] == []


def test_back_closes_the_documents_dialogs(home):
    home.do(click("link", "Plan"), press("ctrl+f"), click("button", "Share")).act("back")
    assert not any(home.state["ui"].values())
