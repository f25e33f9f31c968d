"""The template gallery."""

from typing import NamedTuple

from cuakit.apps.documents.state import UNTITLED


class Starter(NamedTuple):
    title: str
    content: str


def _bullets(*items: str) -> str:
    return f"<ul>{''.join(f'<li><p>{item}</p></li>' for item in items)}</ul>"


def _colored(tag: str, color: str, words: str) -> str:
    return f'<{tag}><span style="color: {color}">{words}</span></{tag}>'


_RESUME = (
    "<h1>Your Name</h1><p>Street, City | (555) 010-0100 | you@example.com</p><hr>"
    + _colored("h2", "#c2410c", "Experience")
    + "<p><strong>Job title</strong>, Company</p><p><em>Month Year to present</em></p>"
    + _bullets("Describe a result that you are proud of.", "Say how you measured it.")
    + _colored("h2", "#c2410c", "Education")
    + "<p><strong>Degree</strong>, School</p>"
    + _colored("h2", "#c2410c", "Skills")
    + _bullets("First skill", "Second skill", "Third skill")
)
_LETTER = (
    _colored("h2", "#047857", "Your Name")
    + "<p>Street<br>City, Postcode</p><hr><p>Date</p><p>Recipient Name<br>Company<br>Street</p>"
    "<p>Dear Recipient,</p><p>Open with the reason for your letter, in a sentence or two.</p>"
    "<p>Give the details that the reader needs in order to act, and close with what you would like to "
    "happen next.</p><p>Sincerely,</p><p><strong>Your Name</strong></p>"
)
_PROPOSAL = (
    _colored("h1", "#1d4ed8", "Project Proposal")
    + "<p><em>Prepared by Your Name</em></p><h2>Overview</h2><p>State the problem and why it matters now.</p>"
    "<h2>Goals</h2>"
    + _bullets("First goal", "Second goal")
    + "<h2>Timeline</h2><table><tbody><tr><th><p>Milestone</p></th><th><p>Date</p></th></tr>"
    "<tr><td><p>Kickoff</p></td><td><p></p></td></tr><tr><td><p>Delivery</p></td><td><p></p></td></tr>"
    "</tbody></table><h2>Budget</h2><p>List the expected costs.</p>"
)
_NOTES = (
    _colored("h1", "#6d28d9", "Meeting Notes")
    + "<p><strong>Date:</strong> </p><p><strong>Attendees:</strong> </p><h2>Agenda</h2>"
    + _bullets("First topic", "Second topic")
    + "<h2>Notes</h2><p>Record what was decided.</p><h2>Action Items</h2>"
    '<ul data-type="taskList"><li data-checked="false" data-type="taskItem"><p>First action</p></li></ul>'
)
_BROCHURE = (
    _colored("h1", "#be123c", "Your Company")
    + '<p><img src="https://example.com/brochure.jpg" alt="Cover picture"></p>'
    "<h2>What we offer</h2><p>Introduce your product in one line.</p>"
    + _bullets("First benefit", "Second benefit")
    + "<h2>Contact us</h2><p>hello@example.com</p>"
)

STARTERS = {
    "Blank": Starter(UNTITLED, ""),
    "Resume": Starter("My Resume", _RESUME),
    "Letter": Starter("Letter", _LETTER),
    "Project proposal": Starter("Project Proposal", _PROPOSAL),
    "Meeting notes": Starter("Meeting Notes", _NOTES),
    "Brochure": Starter("Brochure", _BROCHURE),
}
