"""The keys that a browser's own window handles. A headless browser has no such window."""

from __future__ import annotations

from collections.abc import Collection

from cuakit.core.actions import Action
from cuakit.core.errors import ActionError
from cuakit.surfaces.browser.tabs import Tabs

_ACTIONS = {
    "Alt+ArrowLeft": "back",
    "Alt+ArrowRight": "forward",
    "F5": "reload",
    "Control+r": "reload",
    "Control+Shift+r": "reload",
    "Control+t": "new_tab",
}
_TAB_STEPS = {"Control+Tab": 1, "Control+PageDown": 1, "Control+Shift+Tab": -1, "Control+PageUp": -1}
_TAB_NUMBERS = {f"Control+{number}": number for number in range(1, 10)}


def shortcut(action: Action, held: Collection[str], tabs: Tabs, start_tabs: int) -> Action:
    """Return the action that a shortcut stands for, given the `held` keys. Other actions come back unchanged."""
    if action.action != "key":
        return action
    *modifiers, last = ("Control" if key == "Meta" else key for key in (*held, *action.keys))
    chord = "+".join([*sorted(set(modifiers)), last.lower() if len(last) == 1 else last])
    if chord in _TAB_STEPS:
        if len(tabs) == 1:
            raise ActionError("only one tab is open")
        front = list(tabs).index(tabs.active)
        return Action("switch_tab", tab=(front + _TAB_STEPS[chord] * action.count) % len(tabs))
    if number := _TAB_NUMBERS.get(chord):
        if len(tabs) < number < 9:
            raise ActionError(
                f"there is no tab {number}: {len(tabs)} {'is' if len(tabs) == 1 else 'are'} open"
            )
        return Action("switch_tab", tab=len(tabs) - 1 if number == 9 else number - 1)
    if chord == "Control+w":
        # With no address bar, an agent that has only keys could not open that app again.
        if tabs.active.number <= start_tabs:
            raise ActionError("this tab holds one of the task's apps, and stays open")
        return Action("close_tab")
    return Action(_ACTIONS[chord]) if chord in _ACTIONS else action
