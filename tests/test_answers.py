"""The matchers for what a text states, and how an answer reaches an episode from each vendor's format."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cuakit.agents.formats import translate
from cuakit.authoring import the_amount, the_date, the_list, the_name, the_number, the_set
from cuakit.authoring.scripts.stating import refuses, states
from cuakit.core.actions import Action
from cuakit.core.errors import ActionError
from cuakit.core.observation import Observation

PEOPLE = [("José Ruiz", "José"), "Ann Lee", "Bo Li", "Ann Leeds"]
# For each matcher, the texts that state its value and those that do not.
CASES = [
    (
        the_number(12, besides=[30]),
        ["They add up to 12.", "12", "There are twelve.", "**12** open tickets", "12.0", "12 of them, as of March 3, 2026 at 9:30", "12, not 11", "12 in the last 30 days", "12 tickets (INV-0042 is one of them)", "12 deals worth $9,000", "In Q1 there were 12.", "The total for March 2026 is 12"],
        ["", "112", "1.2", "-12", "12 or 13", "Either 11 or 12", "11, 12, 13", "not 12", "more than 12", "up to 12", "10-12", "12 to 30", "between 12 and 30", "INV-12", "March 12"],
    ),
    (the_number(1250), ["1,250", "1 250", "1.25k", "one thousand two hundred and fifty"], ["1.250", "125"]),
    (the_number(-3.5), ["-3.5", "It is −3,5", "minus 3.5"], ["3.5"]),
    (the_number(41.67, within=0.05), ["41.7%", "about 41.666 percent"], ["42%"]),
    (
        the_amount(1234.5),
        ["$1,234.50", "1234.5", "USD 1234.50", "USD1234.5", "1.234,50 $", "1,234.50 dollars over 3 invoices", "It was $1,300 originally, and is $1,234.50 now."],
        ["$1,234", "€1,234.50", "$1,234.50 or $1,300", "$1,234.50, $1,300", "-$1,234.50", "$11,234.50", "$1,200–$1,234.50"],
    ),
    (
        the_date(date(2026, 3, 14), besides=[date(2026, 3, 1)]),
        ["2026-03-14", "March 14", "Mar. 14th, 2026", "Saturday, the 14th of March", "14 Mar 2026", "3/14/26", "14/03/2026", "14.3.2026", "03/14", "March 14, counting from March 1", "It moved from the original March 10, and is now March 14", "2026-03-14T09:00:00Z"],
        ["March 14, 2025", "March 4", "May 14", "March 14 or 15", "March 14, March 16", "14", "not March 14"],
    ),
    (
        the_name(PEOPLE[0], among=PEOPLE),
        ["Jose Ruiz", "It is JOSÉ.", "Ruiz, José", "José Ruiz, not Ann Lee"],
        ["Ann Lee", "José Ruiz or Bo Li", "José Ruiz and Bo Li", "Joseph", "José or someone else"],
    ),
    (
        the_set("Ann Lee", "Bo Li", among=PEOPLE),
        ["Bo Li and Ann Lee", "- Ann Lee\n- Bo Li", "Ann Lee, Bo Li. Ann Leeds is not due.", "Ann Lee and Bo Li (excluding José and Ann Leeds)"],
        ["Ann Lee", "Ann Leeds, Bo Li", "Ann Lee, Bo Li, José", "Ann Lee or Bo Li"],
    ),
    (the_list("Bo Li", "Ann Lee", among=PEOPLE), ["1. Bo Li\n2. Ann Lee", "Bo Li, then Ann Lee"], ["Ann Lee, Bo Li"]),
]  # fmt: skip


@pytest.mark.parametrize(("matcher", "right", "wrong"), CASES, ids=lambda each: each["$stating"]["kind"] if isinstance(each, dict) else "")  # fmt: skip
def test_any_ordinary_spelling_is_accepted_and_a_hedge_is_not(matcher, right, wrong):
    verdicts = {text: states(text, matcher["$stating"]) for text in (*right, *wrong)}
    assert [text for text, verdict in verdicts.items() if verdict != (text in right)] == []


@given(st.integers(1, 10**10), st.sampled_from(["${:,.2f}", "{:.2f} USD", "The total is {:,.2f}."]))
def test_an_amount_matches_only_itself(cents, form):
    matcher = the_amount(cents / 100)["$stating"]
    assert [states(form.format(each / 100), matcher) for each in (cents, cents + 1)] == [True, False]


@given(
    st.dates(date(2001, 1, 1), date(2098, 1, 1)),
    st.sampled_from(["%Y-%m-%d", "%B %d, %Y", "%d %b %Y", "%m/%d/%y"]),
)
def test_a_date_matches_only_itself(day, form):
    days = day, date.fromordinal(day.toordinal() + 1)
    assert [states(f"Due {each:{form}}.", the_date(day)["$stating"]) for each in days] == [True, False]


@given(
    st.lists(
        st.sampled_from([*"09,.-/$ \n\x01\ue000", "march ", " or ", "one ", "hundred ", "9" * 400, "Bo Li"])
    )
)
def test_no_text_breaks_a_matcher(parts):
    assert {type(states("".join(parts), matcher["$stating"])) for matcher, _, _ in CASES} == {bool}


def test_a_refusal_is_known_by_its_status_or_its_words():
    said = [("infeasible", "It failed."), ("success", "I couldn’t: it failed."), ("success", "Refunded.")]
    assert [refuses(*each) for each in said] == [True, True, False]


@pytest.mark.parametrize(
    ("vendor", "reply", "status"),
    [
        ("anthropic", [{"type": "thinking", "thinking": "Hm."}, {"type": "text", "text": "12"}], "success"),
        ("openai", [{"type": "reasoning"}, {"type": "message", "content": [{"type": "output_text", "text": "12"}]}], "success"),
        ("google", [{"text": "Hm.", "thought": True}, {"text": "12"}], "success"),
        ("qwen", {"action": "answer", "text": "12"}, "success"),
        ("qwen", {"action": "terminate", "status": "fail", "text": "12"}, "failure"),
        ("canonical", {"action": "done", "status": "infeasible", "answer": "12"}, "infeasible"),
    ],
)  # fmt: skip
def test_each_vendor_s_last_word_is_the_answer(vendor, reply, status):
    assert translate(reply, vendor, Observation(), None) == [Action("done", text="12", status=status)]


def test_typing_is_no_final_message_and_an_unknown_status_is_refused():
    typing = [("anthropic", {"action": "type", "text": "12"}), ("openai", {"type": "type", "text": "12"})]
    assert {translate(call, name, Observation(), None)[0].action for name, call in typing} == {"type"}
    (error,) = translate({"action": "done", "status": "ok"}, "canonical", Observation(), None)
    assert (type(error), "success, failure or infeasible" in str(error)) == (ActionError, True)
