"""The programs in `examples/harnesses/`, each with its real tool, and what the kit records of them."""

import json
import re
import shlex
import sys

import pytest
from PIL import Image

from cuakit import tasks
from cuakit.dataset.datasets import builtin_root
from cuakit.formats.traces import read_trace
from tests.support import providers
from tests.support.bundles import bundle, write
from tests.support.commands import cuakit, lines, needs
from tests.support.tools import harnesses

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1500)]  # the tools may have to be installed
EXAMPLES = builtin_root() / "examples/harnesses"
TASK = "mail-new-label"
ANSWER = "The label is made.\nNothing else has changed."


class Script:
    """A provider's replies, each of which is a function of the last message that it was sent."""

    def __init__(self, provider, *turns):
        self._provider, self._turns = provider, turns

    def __len__(self):
        return len(self._turns)

    def __getitem__(self, index):
        content = self._provider.requests[-1]["messages"][-1]["content"]
        text = content if isinstance(content, str) else "".join(part.get("text", "") for part in content)
        try:
            return self._turns[index](text)
        except LookupError as error:
            return providers.error(400, str(error))


def find(pattern, page):
    if not (found := re.search(pattern, page)):
        raise LookupError(f"{pattern} is not in {page}")
    return found[1]


@pytest.fixture
def provider():
    provider = providers.Provider()
    yield provider
    provider.close()


@pytest.fixture(scope="module")
def label():
    """The name and the color that the task asks for."""
    (task,) = tasks(task_filter=TASK)
    return find("“(.+)”", task.instruction), find(r"make it (\w+)", task.instruction).title()


@pytest.fixture
def play(tmp_path, label):
    """Runs an example, checks that it passed with the four inputs that the task needs, and returns its result."""

    def run(python, example, provider=None):
        command = [python, EXAMPLES / f"{example}.py"]
        command += ["--model", "scripted", "--base-url", provider.origin] if provider else []
        flags = ("--command", shlex.join(map(str, command)), "--task-filter", TASK, "--out", "run")
        variables = {"OPENAI_API_KEY": "", "BROWSER_USE_CONFIG_DIR": str(tmp_path / "config")}
        cuakit("run", "--agent", "command", *flags, env=variables, cwd=tmp_path)
        (result,) = lines(tmp_path / "run/results.jsonl")
        assert (result["reward"], result["status"], result["ended_by"]) == (1.0, "success", "done")

        trace = read_trace(tmp_path / "run" / result["trajectory"])
        calls = [call for step in trace.steps for call in step.calls]
        assert [call.name for call in calls] == ["click", "type", "click", "click", "done"]
        assert calls[1].arguments["text"] == label[0]
        assert len({calls[index].point for index in (0, 2, 3)} - {None}) == 3
        screens = [Image.open(frame.image) for frame in (trace.first, *(step.after for step in trace.steps))]
        assert {screen.size for screen in screens} == {tuple(result["viewport"])} == {(1280, 800)}
        assert len({screen.tobytes() for screen in screens[:5]}) == 5
        assert result["steps"] == 5
        assert {path.name for path in tmp_path.iterdir()} <= {"run", "config"}
        return result

    return run


def test_browser_use(play, provider, label):
    name, color = label

    def turn(action, element=None, **fields):
        def reply(page):
            target = {"index": int(find(rf"\[(\d+)\]<{element}", page))} if element else {}
            notes = dict.fromkeys(("evaluation_previous_goal", "memory", "next_goal"), "")
            return providers.chat(json.dumps(notes | {"action": [{action: target | fields}]}))

        return reply

    provider.replies = Script(
        provider,
        turn("click", "button[^>]*Create new label"),
        turn("input", "input[^>]*name=name", text=name),
        turn("click", f"input[^>]*{color}"),
        turn("click", r"button[^>]*>\s*Create\n"),
        turn("done", text=ANSWER, success=True),
    )
    assert play(harnesses() / "python", "with_browser_use", provider)["answer"] == ANSWER
    assert len(provider.requests) == 5
    assert name in json.dumps(provider.requests[0]["messages"])


@needs("npx")
def test_playwright_mcp(play, provider, label):
    name, color = label

    def turn(tool, element, **fields):
        def reply(page):
            target = find(rf"{element}.*?\[ref=(\w+)\]", page)
            return providers.chat(None, (tool, json.dumps({"target": target, **fields})))

        return reply

    provider.replies = Script(
        provider,
        lambda page: providers.chat(None, ("browser_evaluate", '{"function": "() => 1"}')),
        turn("browser_click", 'button "Create new label"'),
        turn("browser_type", 'textbox "Label name"', text=name),
        turn("browser_click", f'radio "{color}"'),
        turn("browser_click", 'button "Create"'),
        lambda page: providers.chat(ANSWER),
    )
    assert play(sys.executable, "with_playwright_mcp", provider)["answer"] == ANSWER
    first, second = provider.requests[:2]
    assert name in first["messages"][-1]["content"]
    assert len(first["tools"]) == 10
    assert second["messages"][-1]["content"].startswith("Error: call one of the listed tools")


@needs("chromedriver")
def test_selenium(play, label):
    assert play(harnesses() / "python", "with_selenium")["answer"] == f"Created {label[0]}"


FORM = "<input id=first><input id=last><select><option>Small<option>Large</select>"
FILL_IN_FORM = """
from selenium.webdriver.support.select import Select
from with_selenium import attach
with attach() as driver:
    driver.find_element("id", "first").send_keys("Renée")
    driver.find_element("id", "last").send_keys("O'Neil")
    Select(driver.find_element("tag name", "select")).select_by_visible_text("Large")
"""


@needs("chromedriver")
def test_each_field_that_selenium_fills_in_is_one_step(site, tmp_path):
    site.pages["/"] = FORM
    write(tmp_path / "bundles", bundle("t"))
    command = shlex.join([str(harnesses() / "python"), "-Bc", FILL_IN_FORM])
    flags = (
        "--command",
        f"cd {shlex.quote(str(EXAMPLES))} && {command}",
        "--dataset",
        "bundles",
        "--out",
        "run",
    )
    cuakit("run", "--agent", "command", *flags, env={"CUA_GYM_NOTES_URL": site.origin}, cwd=tmp_path)
    *steps, _ = read_trace(tmp_path / "run/episodes/t/1/trajectory.json").steps
    assert [
        (call.name, call.arguments.get("text") or call.arguments.get("option"))
        for step in steps
        for call in step.calls
    ] == [("type", "Renée"), ("type", "O'Neil"), ("select", "Large")]
    assert len({step.after.image.read_bytes() for step in steps}) == 3
