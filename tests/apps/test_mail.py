import pytest

from cuakit.authoring import click, drag, element, fill, hover, select, type_text

ME = {"name": "Demo User", "email": "demo@example.com"}
ANN, BOB, CY = ({"name": name, "email": f"{name.lower()}@example.com"} for name in ("Ann", "Bob", "Cy"))
TOOLS = element("toolbar")


def email(id, subject, **fields):
    return {
        "id": id,
        "threadId": f"t-{id}",
        "from": ANN,
        "to": [ME],
        "subject": subject,
        "body": f"<p>About {subject.lower()}</p>",
        "timestamp": "2026-03-10T09:00:00+02:00",
        "read": True,
        "folder": "inbox",
    } | fields


def mailbox():
    attachment = {"id": "a1", "name": "plan.pdf", "size": "1.5 KB", "type": "application/pdf", "url": "x"}
    return {
        "emails": [
            email("m1", "Budget", read=False, to=[ME, BOB], cc=[CY], attachments=[attachment]),
            email("m2", "Lunch", labels=["l2"], starred=True, **{"from": BOB}),
            email("m3", "Old news", folder="trash"),
            email("m4", "Prize", folder="spam"),
            email("m5", "Filed", folder="all-mail", important=True),
            email("m6", "Hello", folder="sent", to=[CY], **{"from": ME}),
            email("m7", "Sale", category="promotions"),
        ]
    }


@pytest.fixture
def mail(open_app):
    return open_app("mail", mailbox())


def record(mail, id):
    return next(email for email in mail.state["emails"] if email["id"] == id)


def tick(subject):
    return click("checkbox", "Select", within=element("row", subject))


def tool(name):
    return click("button", name, within=TOOLS)


def listed(mail):
    subjects = [email["subject"] for email in mailbox()["emails"]]
    return {subject for subject in subjects for row in mail.names("row") if subject in row}


def test_routes_list_what_they_should(mail):
    for fragment, subjects in {
        "starred": {"Lunch"},
        "important": {"Filed"},
        "sent": {"Hello"},
        "drafts": set(),
        "snoozed": set(),
        "spam": {"Prize"},
        "trash": {"Old news"},
        "all-mail": {"Budget", "Lunch", "Filed", "Hello", "Sale"},
        "label/l2": {"Lunch"},
        "inbox": {"Budget", "Lunch"},
    }.items():
        assert listed(mail.go(f"#/{fragment}")) == subjects, fragment
    assert listed(mail.do(click("tab", "Promotions"))) == {"Sale"}
    assert listed(mail.act("back")) == {"Budget", "Lunch"}
    assert mail.changed == set()


def test_a_deep_link_opens_and_reads_its_thread(open_app):
    mail = open_app("mail", mailbox(), "/#/email/t-m1")
    assert "About budget" in mail.text
    assert mail.changed == {"emails/m1/read"}


def test_search_operators(mail):
    for query, subjects in {
        "ABOUT lunch": {"Lunch"},
        "from:bob": {"Lunch"},
        "to:cy": {"Hello"},
        "has:attachment": {"Budget"},
        "is:unread": {"Budget"},
        "is:read is:starred": {"Lunch"},
        "is:important": {"Filed"},
        "in:spam": {"Prize"},
        "in:trash": {"Old news"},
        "in:sent": {"Hello"},
    }.items():
        assert listed(mail.do(fill("Search mail", f"{query}\n"))) == subjects, query
    mail.do(click("button", "Search options"), fill("From", "ann"), click("checkbox", "Has attachment"))
    assert listed(mail.do(click("button", "Search", within=element("dialog")))) == {"Budget"}
    assert mail.changed == set()


def test_marks(mail):
    budget = element("row", "Budget")
    mail.do(click("button", "Star", within=budget), click("button", "Important", within=budget))
    mail.do(hover("row", "Budget"), click("button", "Mark as read"), tick("Lunch"), tool("Mark as unread"))
    assert record(mail, "m1") == mailbox()["emails"][0] | {"read": True, "starred": True, "important": True}
    assert record(mail, "m2")["read"] is False


@pytest.mark.parametrize(
    ("steps", "fields"),
    [
        ([tool("Archive")], {"folder": "archive"}),
        ([tool("Report spam")], {"folder": "spam"}),
        ([tool("Delete")], {"folder": "trash"}),
        ([tool("Move to"), click("menuitem", "Spam")], {"folder": "spam"}),
        ([drag(element("row", "Lunch"), element("link", "Trash"))], {"folder": "trash"}),
        (
            [tool("Snooze"), click("menuitem", "Later today")],
            {"folder": "snoozed", "snoozedUntil": "2026-03-11T13:30:01.000Z"},
        ),
        (
            [tool("Snooze"), click("menuitem", "Tomorrow")],
            {"folder": "snoozed", "snoozedUntil": "2026-03-12T09:00:00.000Z"},
        ),
        (
            [tool("Snooze"), click("menuitem", "Next week")],
            {"folder": "snoozed", "snoozedUntil": "2026-03-16T09:00:00.000Z"},
        ),
    ],
)
def test_filing_and_undoing_it(mail, steps, fields):
    mail.do(tick("Lunch"), *steps, pixels=True)
    assert record(mail, "m2") == mailbox()["emails"][1] | fields
    assert mail.do(click("button", "Undo")).state == mailbox()


def test_snoozed_mail_returns_once_due(mail):
    mail.do(tick("Lunch"), tool("Snooze"), click("menuitem", "Later today"))
    assert listed(mail) == {"Budget"}
    assert listed(mail.act("wait", seconds=4 * 3600)) == {"Budget", "Lunch"}
    mail.do(click("row", "Budget"))
    assert (record(mail, "m2")["folder"], record(mail, "m2")["snoozedUntil"]) == ("inbox", None)


def test_deleting_for_good(mail):
    mail.do(tick("Lunch"), tool("Delete"), click("link", "Trash"), tick("Old news"), tool("Delete forever"))
    assert mail.changed == {"emails/m2/folder", "emails/m3"}
    mail.do(click("button", "Empty Trash now"), click("button", "Delete forever"))
    assert mail.changed == {"emails/m2", "emails/m3"}


def test_a_draft_is_saved_as_typed_and_sending_replaces_it(mail):
    mail.do(click("button", "Compose"), click("button", "Send"))
    assert "Add at least one recipient" in mail.text
    mail.do(fill("To", " a@example.com,b@example.com "))
    draft = mail.state["emails"][0]
    assert (draft["folder"], draft["subject"], mail.state["drafts"]) == ("drafts", "(no subject)", [draft])
    assert "Demo User<br>demo@example.com" in draft["body"]
    mail.do(fill("Subject", "Plans"), fill("Message body", "1 < 2"), click("button", "Save and close"))
    mail.do(click("link", "Drafts"), click("row", "Plans"))
    assert mail.state["emails"][0]["id"] == draft["id"]
    mail.act("upload", ref=mail.find(element("button", "Attach files")).ref, name="n.txt", text="hello")
    sent, *rest = mail.do(click("button", "Send")).state["emails"]
    assert (rest, mail.state["drafts"]) == (mailbox()["emails"], [])
    assert sent["to"] == [
        {"name": address, "email": address} for address in ("a@example.com", "b@example.com")
    ]
    assert (sent["folder"], sent["body"], sent["snippet"], sent["read"]) == (
        "sent",
        "1 &lt; 2",
        "1 < 2",
        True,
    )
    assert [(file["name"], file["size"]) for file in sent["attachments"]] == [("n.txt", "5 B")]
    assert len(sent["id"]) == 7


def test_scheduled_send_and_discard(mail):
    mail.do(click("button", "Compose"), fill("Subject", "Never mind"), click("button", "Discard draft"))
    assert mail.changed == set()
    mail.do(click("button", "Compose"), fill("To", "a@example.com"), click("button", "Schedule send"))
    assert mail.do(click("menuitem", "Monday morning")).state["emails"][0]["folder"] == "sent"


def test_an_injected_draft_keeps_what_is_not_edited(open_app):
    draft = email("d1", "Half done", body="<P CLASS=x>Dear Bob</P>", to=[BOB], folder="drafts")
    mail = open_app("mail", mailbox() | {"drafts": [draft]}, "/#/drafts")
    mail.do(click("row", "Half done"), click("button", "Save and close"))
    assert mail.changed == set()
    mail.do(click("row", "Half done"), fill("Subject", "Done"))
    assert mail.changed == {"drafts/d1/subject", "drafts/d1/timestamp"}


@pytest.mark.parametrize(("button", "to", "cc"), [("Reply", [ANN], []), ("Reply all", [ANN, BOB], [CY])])
def test_replies(mail, button, to, cc):
    mail.do(click("row", "Budget"), click("button", button), click("button", "Bold"), type_text("Yes"))
    reply = mail.do(click("button", "Send")).state["emails"][-1]
    assert (reply["threadId"], reply["subject"], reply["folder"]) == ("t-m1", "Re: Budget", "sent")
    assert (reply["to"], reply["cc"], reply["bcc"], reply["body"]) == (to, cc, [], "<b>Yes</b>")


def test_forward(mail):
    mail.do(
        click("row", "Budget"),
        click("button", "Forward"),
        fill("To", "z@example.com"),
        click("button", "Send"),
    )
    sent = mail.state["emails"][0]
    assert (sent["subject"], sent["attachments"]) == ("Fwd: Budget", mailbox()["emails"][0]["attachments"])
    assert "About budget" in sent["body"]
    assert sent["threadId"] != "t-m1"


def test_labels(mail):
    mail.do(click("button", "Create new label"), fill("Label name", "Taxes\n"))
    assert [label["name"] for label in mail.state["labels"]] == [
        "Work",
        "Personal",
        "Travel",
        "Finance",
        "Taxes",
    ]
    taxes = mail.state["labels"][-1]
    assert taxes["color"] == "#ef4444"
    mail.do(tick("Lunch"), tool("Labels"), click("menuitemcheckbox", "Taxes"))
    mail.do(tool("Labels"), click("menuitemcheckbox", "Personal"))
    assert record(mail, "m2")["labels"] == [taxes["id"]]
    mail.do(click("button", "Options for Taxes"), click("menuitem", "Edit label"), click("radio", "Pink"))
    assert mail.do(fill("Label name", "Tax\n")).state["labels"][-1] == taxes | {
        "name": "Tax",
        "color": "#ec4899",
    }
    mail.do(click("button", "Options for Tax"), click("menuitem", "Delete label"), click("button", "Delete"))
    assert (record(mail, "m2")["labels"], len(mail.state["labels"])) == ([], 4)


def test_settings(mail):
    mail.do(click("link", "Settings"), click("button", "Save changes"))
    assert mail.state == mailbox()
    mail.do(click("link", "Settings"), select("Display language", "German"), fill("Signature", "Bye\nD"))
    mail.do(click("checkbox", "All Mail"), click("checkbox", "Social"), click("button", "Save changes"))
    assert mail.state["settings"] == {
        "density": "default",
        "undoSend": 10,
        "signature": "Bye\nD",
        "categoryTabs": {
            "primary": True,
            "social": False,
            "promotions": True,
            "updates": False,
            "forums": False,
        },
        "replyBehavior": "Reply",
        "language": "German",
        "sysLabelShown": {"sys_allmail": False},
        "userLabelShown": {},
    }
    assert "All Mail" not in mail.names("link")


def test_an_update_keeps_half_typed_text_and_scroll(open_app):
    mail = open_app("mail", {"emails": [email(f"m{n}", f"Subject {n:02}") for n in range(45)]})
    last = element("row", "Subject 44")
    mail.do(fill("Search mail", "half typed")).act("scroll_to", ref=mail.find(last).ref)
    before = mail.find(last)
    mail.do(click("button", "Star", within=last))
    assert (mail.find(last).ref, mail.find(last).box) == (before.ref, before.box)
    assert mail.find(element("textbox", "Search mail")).value == "half typed"


def test_html_in_a_body_is_sanitised(open_app):
    body = '<b>Hi</b><script>document.title="x"</script><img src="http://127.0.0.1:9/a.png" onerror="a()" alt="Chart">'
    body += '<a href="javascript:a()">bad</a><button data-click="0">Fake</button>'
    mail = open_app("mail", {"emails": [email("m1", "Hostile", body=body)]}, "/#/email/t-m1")
    assert "Chart" in mail.names("img")
    assert "bad" not in mail.names("link")
    assert "Fake" not in mail.names("button")
    assert mail.seen.tabs[0].title == "Hostile - Larkmail"


def test_a_scheduled_message_waits_and_can_be_canceled(mail):
    schedule = [click("button", "Schedule send"), click("menuitem", "Tomorrow morning")]
    mail.do(click("button", "Compose"), fill("To", "a@example.com"), fill("Subject", "Later"), *schedule)
    assert "Later" not in mail.do(click("link", "Sent")).text
    mail.do(click("link", "Scheduled"), click("row", "Later"), click("button", "Cancel send"))
    assert mail.state["emails"][0]["folder"] == "drafts"
    mail.do(*schedule, click("link", "Sent"))
    assert not mail.env.state().get("irreversible")
    assert "Later" in mail.act("wait", seconds=86400).text
    sent = mail.state["emails"][0]
    assert (sent["timestamp"], "scheduledFor" in sent) == ("2026-03-12T08:00:00.000Z", False)


def test_a_reply_survives_back_and_reload_and_takes_copies_and_files(mail):
    mail.do(click("row", "Budget"), click("button", "Reply"), type_text("Half a thought")).act("back")
    assert "Half a thought" in mail.do(click("row", "Budget")).text
    assert "Half a thought" in mail.act("reload").text
    mail.do(click("button", "Cc Bcc"), fill("Cc", '"Doe, Jo" <jo@example.com>; Cy <cy@example.com>'))
    mail.act("upload", ref=mail.find(element("button", "Attach files")).ref, name="n.txt", text="hello")
    mail.do(click("link", "Drafts"), click("row", "Re: Budget"), click("button", "Send"))
    *rest, reply = mail.state["emails"]
    assert (len(rest), mail.state["drafts"]) == (7, [])
    assert (reply["threadId"], reply["to"], reply["body"]) == ("t-m1", [ANN], "Half a thought")
    assert reply["cc"] == [{"name": "Doe, Jo", "email": "jo@example.com"}, CY]
    assert [file["name"] for file in reply["attachments"]] == ["n.txt"]


def test_a_deleted_message_leaves_its_thread(open_app):
    emails = [email("m1", "Budget"), email("m2", "Figures", threadId="t-m1", folder="trash")]
    mail = open_app("mail", {"emails": emails}).do(click("row", "Budget"))
    assert ("About budget" in mail.text, "About figures" in mail.text) == (True, False)
    mail.do(click("link", "Trash"), click("row", "Figures"))
    assert ("About budget" in mail.text, "About figures" in mail.text) == (False, True)


def test_own_messages_come_back_from_trash_to_sent(open_app):
    emails = [
        email("m1", "Budget"),
        email("m2", "Re: Budget", threadId="t-m1", folder="sent", **{"from": ME}),
    ]
    mail = open_app("mail", {"emails": emails}).do(
        click("row", "Budget"), tool("Delete"), click("link", "Trash")
    )
    assert mail.do(tick("Budget"), tool("Move to"), click("menuitem", "Inbox")).changed == set()
    mail.do(click("link", "Sent"), tick("Budget"), tool("Delete"), click("link", "Trash"))
    assert mail.do(tick("Budget"), tool("Move to"), click("menuitem", "Sent")).changed == set()
