"""The catalog of `documents`: a team's documents, and the comments on them."""

from __future__ import annotations

from typing import Any

from cuakit.authoring import (
    Step,
    click,
    containing,
    created,
    element,
    fill,
    point,
    removed,
    select,
    text,
    value,
)
from cuakit.generate import (
    Account,
    Catalog,
    Change,
    Choice,
    Day,
    Flag,
    Kind,
    Link,
    Note,
    Place,
    Record,
    Someone,
    Start,
    Text,
    User,
    World,
)
from cuakit.generate.catalogs.shared import BACKGROUNDS, COMPANIES, REMARKS, ago, at, combined

# Words that only a document made from each template has.
TEMPLATES = {
    "Resume": "Education",
    "Letter": "Dear Recipient",
    "Project proposal": "List the expected costs",
    "Meeting notes": "Record what was decided",
    "Brochure": "What we offer",
}
PLACEHOLDER = "TBD"
DIALOG = element("dialog")

# The list has no link to itself, so each place in the editor has a way back to it.
HOME = Place([click("button", "List view")])
BACK = [click("link", "Quillpad home")]
SOME_EDITOR = Place((), HOME, BACK)


def _choose(document: Record, choice: str) -> list[Step]:
    more = click("button", "More actions", within=element("listitem", document.name))
    return [more, click("menuitem", choice)]


def opened(document: Record) -> Place:
    return Place([click("link", document.name)], HOME, BACK)


def details(document: Record) -> Place:
    return Place(_choose(document, "Details"), HOME, [click("button", "Close")])


def sharing(document: Record) -> Place:
    return Place([click("button", "Share")], opened(document), [click("button", "Done")])


def comments(document: Record) -> Place:
    return Place([click("button", "Comments")], opened(document), [click("button", "Close comments")])


OWNER = Someone(
    "owner",
    noun="owner",
    that=("owned by {value}", "belonging to {value}"),
    ask=("Who owns {it}?", "Who is the owner of {it}?"),
    of=("the owner of {it}", "the person who owns {it}"),
)
CREATED = Day(
    "created",
    range(-68, -30),
    above="created after {value}",
    below="created before {value}",
    most=("most recently created {noun}", "with the latest creation date"),
    least="with the earliest creation date",
    ask=("On what date was {it} created?", "What is the creation date of {it}?"),
)
FOLDER = Choice(
    "folder",
    ("Project files", "Archive"),
    noun="folder",
    that=("in the “{value}” folder", "filed in “{value}”"),
)
STARRED = Flag("starred", yes=("starred {noun}", "with a star"), no=("unstarred {noun}", "without a star"))
PUBLIC = Flag(
    "public",
    shown=details,
    yes=("open to anyone with the link", "with link sharing on"),
    no="with a restricted link",
)
BODY = Note("body", BACKGROUNDS, shown=opened)
DOCUMENT = Kind(
    "document",
    nouns=("document", "documents"),
    names=combined(("{} Charter", "{} Status Report", "{} Risk Log", "{} Press Release")),
    name_is="title",
    called=("the document “{name}”", "the “{name}” document", "the doc titled “{name}”"),
    listed=lambda document: HOME,
    fields=[OWNER, CREATED, FOLDER, STARRED, PUBLIC, BODY],
    count=(8, 12),
)
TITLE = DOCUMENT.new_name("title")
ROLE = Choice("role", ("viewer", "commenter", "editor"), noun="access level")
WORDS = Text("words", REMARKS, noun="wording")

RESOLVED = Flag("resolved", yes="resolved {noun}", no=("unresolved {noun}", "that {is} still open"))
COMMENT = Kind(
    "comment",
    nouns=("comment", "comments"),
    names=combined(
        ("Please double-check the {}", "We should shorten the {}", "Who signed off on the {}"),
        ("intro", "summary", "timeline", "budget section", "appendix"),
    ),
    # Comments cannot be searched for, so each is named with its document.
    called="the comment “{name}” on the document “{document}”",
    listed=lambda comment: comments(comment.document),
    fields=[
        Link("document", DOCUMENT, that="on the document “{value}”", through="on {it}"),
        Someone(
            "author",
            noun="author",
            that=("by {value}", "written by {value}"),
            ask=("Who wrote {it}?", "Who is the author of {it}?"),
            of=("the author of {it}", "the person who wrote {it}"),
        ),
        Day(
            "posted",
            range(-28, 0),
            above="posted after {value}",
            below="posted before {value}",
            most=("newest {noun}", "most recent {noun}"),
            least="oldest {noun}",
            ask="On what date was {it} posted?",
        ),
        RESOLVED,
    ],
    count=(6, 9),
)
ACCOUNT = Account()


def _key(document: Record) -> str:
    """Ids follow the table's order, so that a start can name one in its route."""
    return f"doc-{document.number}"


def _has(document: Record, name: str, field: str, expected: Any) -> dict[str, Any]:
    return value(f"“{document.name}” {name}", f"documents/{_key(document)}/{field}", expected)


def _menu(title: str, item: str) -> list[Step]:
    return [
        click("menuitem", title, within=element("menubar")),
        click("menuitem", item, within=element("menu")),
    ]


def _confirm(label: str) -> Step:
    return click("button", label, within=DIALOG)


def _content(document: Record, partner: str = PLACEHOLDER) -> str:
    return (
        f"<h1>{document.name}</h1><p>{document.body}</p><h2>Partner</h2>"
        f"<p>The work will be done with {partner} this spring.</p>"
        f"<p>We meet {partner} every other week.</p>"
    )


@DOCUMENT.operation("star {it}", "put a star on {it}", needs={STARRED: False})
def star(document: Record) -> Change:
    step = click("button", "Star", within=element("listitem", document.name))
    return Change(HOME, [step], [_has(document, "is starred", "starred", True)])


@DOCUMENT.operation(
    "rename {it} to “{name}”",
    "change the title of {it} to “{name}”, leaving the text as it is",
    sets=TITLE,
    indirect="rename {it} to {name}",
)
def rename(document: Record, name: str) -> Change:
    steps = [*_choose(document, "Rename"), fill("New name", name), _confirm("Save")]
    return Change(HOME, steps, [_has(document, "is renamed", "title", text(name))])


@DOCUMENT.operation(
    "move {it} to the “{folder}” folder",
    "file {it} in “{folder}”",
    sets=FOLDER,
    indirect="move {it} to {folder}",
)
def move(document: Record, folder: str) -> Change:
    steps = [*_choose(document, "Move to folder"), click("radio", folder), _confirm("Move")]
    return Change(HOME, steps, [_has(document, f"is in “{folder}”", "folder", folder)])


@DOCUMENT.operation("make a copy of {it}", "duplicate {it}", adds=[DOCUMENT], alone=True)
def duplicate(document: Record) -> Change:
    copy = {"title": f"Copy of {document.name}", "content": text(_content(document))}
    check = created("documents", point(f"“{document.name}” has a copy", copy))
    return Change(HOME, _choose(document, "Make a copy"), [check], then=SOME_EDITOR)


@DOCUMENT.operation("delete {it}", "get rid of {it}", alone=True)
def delete(document: Record) -> Change:
    checks = [removed(f"“{document.name}” is deleted", f"documents/{_key(document)}")]
    checks += [
        removed(f"“{comment.name}” goes with it", f"comments/{comment.id}", weight=0.1)
        for comment in document.world[COMMENT]
        if comment.document is document
    ]
    return Change(HOME, [*_choose(document, "Delete"), _confirm("Delete")], checks)


@DOCUMENT.operation(
    "give {person} {role} access to {it}",
    "share {it} with {person}, who should have the {role} role",
    takes=[Someone("person", noun="person to add"), ROLE],
    indirect="give {role} access on {it} to {person}",
    unlike=[OWNER],
)
def share(document: Record, person: User, role: str) -> Change:
    check = created(
        f"documents/{_key(document)}/sharedWith",
        point(f"“{document.name}” is shared with {person.name}", {"userId": person.id}),
        point(f"the role on “{document.name}” is {role}", {"permission": role}),
    )
    steps = [fill("Add people", person.name), select("Role", role.title()), _confirm("Share")]
    return Change(sharing(document), steps, [check])


@DOCUMENT.operation(
    "give anyone with the link {role} access to {it}",
    "turn link sharing on for {it}, with the {role} role",
    takes=[ROLE],
    indirect="turn link sharing on for {it}, with {role}",
    needs={PUBLIC: False},
)
def open_link(document: Record, role: str) -> Change:
    steps = [select("Link sharing", "Anyone with the link"), select("Link role", role.title())]
    link = {"enabled": True, "permission": role}
    return Change(sharing(document), steps, [_has(document, "is shared by link", "linkSharing", link)])


@DOCUMENT.operation(
    "turn link sharing off for {it}", "restrict {it} to the people listed", needs={PUBLIC: True}
)
def restrict_link(document: Record) -> Change:
    check = _has(document, "is restricted", "linkSharing/enabled", False)
    return Change(sharing(document), [select("Link sharing", "Restricted")], [check])


@DOCUMENT.operation(
    "add the comment “{words}” to {it}",
    "leave a new comment on {it} that says “{words}”",
    takes=[WORDS],
    indirect="leave a new comment on {it} with {words}",
    adds=[COMMENT],
)
def add_comment(document: Record, words: str) -> Change:
    comment = {"docId": _key(document), "content": text(words), "resolved": False}
    check = created("comments", point(f"“{document.name}” has the comment", comment))
    return Change(comments(document), [fill("New comment", words), click("button", "Comment")], [check])


@DOCUMENT.operation(
    "save the current version of {it} under the name “{label}”",
    "give the current version of {it} the name “{label}”",
    takes=[
        Text("label", ("Sent to legal", "Board copy", "Before the edits", "Signed off"), noun="version name")
    ],
    indirect="save the current version of {it} under {label}",
)
def name_version(document: Record, label: str) -> Change:
    steps = [*_menu("File", "Name current version"), fill("Version name", label), _confirm("Save")]
    version = point(f"“{document.name}” has the version", {"label": text(label)})
    return Change(opened(document), steps, [created(f"documents/{_key(document)}/versions", version)])


@DOCUMENT.operation(
    "set {it} up for {paper} paper in landscape",
    "switch {it} to landscape on {paper} paper",
    takes=[Choice("paper", ("A4", "Legal"), noun="paper size")],
    indirect="switch {it} to landscape, with {paper}",
)
def set_up_page(document: Record, paper: str) -> Change:
    steps = [*_menu("File", "Page setup"), click("radio", "Landscape"), select("Paper size", paper)]
    checks = [
        _has(document, "is in landscape", "pageSetup/orientation", "landscape"),
        _has(document, f"is on {paper} paper", "pageSetup/pageSize", paper),
    ]
    return Change(opened(document), [*steps, _confirm("Save")], checks)


@DOCUMENT.operation(
    "put “{words}” in the footer of {it}",
    "give {it} a footer that reads “{words}”",
    takes=[
        Text("words", ("Confidential", "Do not forward", "Working draft", "Board use only"), noun="footer")
    ],
    indirect="give {it} {words}",
)
def set_footer(document: Record, words: str) -> Change:
    steps = [*_menu("Insert", "Header and footer"), fill("Footer", words), _confirm("Save")]
    return Change(opened(document), steps, [_has(document, "has the footer", "sections/footer", text(words))])


@DOCUMENT.operation(
    f"replace “{PLACEHOLDER}” with “{{partner}}” throughout {{it}}",
    f"change “{PLACEHOLDER}” to “{{partner}}” wherever it appears in {{it}}",
    takes=[Text("partner", COMPANIES, noun="partner name")],
    indirect=f"replace “{PLACEHOLDER}” throughout {{it}} with {{partner}}",
    touches=[BODY],
)
def replace_placeholder(document: Record, partner: str) -> Change:
    bar = Place(
        [click("button", "Find and replace")], opened(document), [click("button", "Close find and replace")]
    )
    steps = [fill("Find", PLACEHOLDER), fill("Replace with", partner), click("button", "Replace all")]
    return Change(
        bar, steps, [_has(document, "names the partner", "content", text(_content(document, partner)))]
    )


def _press(comment: Record, label: str) -> Step:
    return click("button", label, within=element("article", comment.name))


def _set_resolved(comment: Record, label: str, to: bool) -> Change:
    check = value(
        f"“{comment.name}” is {'resolved' if to else 'open'}", f"comments/{comment.id}/resolved", to
    )
    return Change(comments(comment.document), [_press(comment, label)], [check])


@COMMENT.operation("resolve {it}", "mark {it} as resolved", needs={RESOLVED: False})
def resolve(comment: Record) -> Change:
    return _set_resolved(comment, "Resolve", True)


@COMMENT.operation("reopen {it}", "mark {it} as unresolved again", needs={RESOLVED: True})
def reopen(comment: Record) -> Change:
    return _set_resolved(comment, "Reopen", False)


# Readers would disagree on whether the reply counts as a comment.
@COMMENT.operation(
    "reply to {it} with “{words}”",
    "answer {it} with the reply “{words}”",
    takes=[WORDS],
    indirect="reply to {it} with {words}",
    final=True,
)
def reply(comment: Record, words: str) -> Change:
    steps = [fill("Reply", words, within=element("article", comment.name)), _press(comment, "Send reply")]
    answer = point(f"“{comment.name}” is answered", {"content": text(words)})
    return Change(comments(comment.document), steps, [created(f"comments/{comment.id}/replies", answer)])


@COMMENT.operation("delete {it}", "remove {it}", alone=True)
def delete_comment(comment: Record) -> Change:
    check = removed(f"“{comment.name}” is deleted", f"comments/{comment.id}")
    return Change(comments(comment.document), [_press(comment, "Delete comment")], [check])


@ACCOUNT.operation(
    "start a document from the “{template}” template and rename it to “{name}”",
    "create a document called “{name}” from the “{template}” template",
    takes=[Choice("template", list(TEMPLATES), noun="template"), TITLE],
    indirect="create a document called “{name}” from {template}",
    adds=[DOCUMENT],
)
def create_document(account: Record, template: str, name: str) -> Change:
    check = created(
        "documents",
        point(f"“{name}” exists", {"title": text(name)}),
        point("it is made from the template", {"content": containing(TEMPLATES[template])}),
    )
    return Change(HOME, [click("button", template), fill("Document title", name)], [check], then=SOME_EDITOR)


def _document(document: Record) -> dict[str, Any]:
    return {
        "id": _key(document),
        "title": document.name,
        "content": _content(document),
        "ownerId": document.owner.id,
        "starred": document.starred,
        "folder": document.folder,
        "created": at(document.created, 9 + document.number % 8),
        "updated": ago(document.world.rng.uniform(1, 28)),
        "sharedWith": [{"userId": document.world.me.id, "permission": "editor"}],
        "linkSharing": {"enabled": document.public, "permission": "viewer"},
        "versions": [],
        "pageSetup": {"pageSize": "Letter", "orientation": "portrait", "margins": "normal"},
        "sections": {"header": "", "footer": ""},
    }


def _comment(comment: Record) -> dict[str, Any]:
    return {
        "id": comment.id,
        "docId": _key(comment.document),
        "userId": comment.author.id,
        "content": comment.name,
        "resolved": comment.resolved,
        "created": at(comment.posted, 9 + comment.number % 8, comment.number * 13 % 60),
        "quotedText": "",
        "replies": [],
    }


def _user(person: User) -> dict[str, str]:
    return {"id": person.id, "name": person.name, "email": person.email, "avatar": ""}


def state(world: World) -> dict[str, Any]:
    return {
        "currentUser": _user(world.me),
        "users": [*map(_user, (world.me, *world.people))],
        "documents": {_key(document): _document(document) for document in world[DOCUMENT]},
        "comments": sorted(map(_comment, world[COMMENT]), key=lambda comment: comment["created"]),
        "ui": {"documentListView": "list"},
    }


CATALOG = Catalog(
    kinds=[DOCUMENT, COMMENT, ACCOUNT],
    state=state,
    starts=[
        Start("/", HOME, lambda world: world[DOCUMENT][0].name),
        Start("/document/doc-1", SOME_EDITOR, lambda world: world[DOCUMENT][0].name),
    ],
    where="in Quillpad",
    harmless=["ui"],
)
