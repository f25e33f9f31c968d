"""Vendors' literal calls, checked against what the page received."""

import typing

import pytest
from anthropic import types as anthropic_types
from google.genai import types as google_types
from hypothesis import given
from hypothesis import strategies as st
from openai.types.responses import ResponseComputerToolCall

import cuakit
from cuakit.agents.formats import translate
from cuakit.core.actions import SIGNATURES, Action, parse_action
from cuakit.core.errors import ActionError
from cuakit.core.observation import Observation

PAGE = """<body style="margin:0"><input aria-label=Field style="position:fixed;left:0;top:400px;width:200px">
<div id=pane style="position:fixed;left:600px;top:300px;width:200px;height:200px;overflow:auto"><div style="width:3000px;height:3000px"></div></div>
<pre id=out style="user-select:none"></pre><script>
const log = (text) => out.append(text + ";");
onmousedown = (e) => log(`down ${e.button} ${e.clientX},${e.clientY} x${e.detail}${e.ctrlKey ? " ctrl" : ""}${e.shiftKey ? " shift" : ""}`);
onmouseup = (e) => log(`up ${e.clientX},${e.clientY}`);
oncontextmenu = (e) => e.preventDefault();
pane.onscroll = () => log(`pane ${pane.scrollLeft},${pane.scrollTop}`);
</script>"""


def anthropic(action, **fields):
    return "anthropic", {
        "type": "tool_use",
        "id": "t",
        "name": "computer",
        "input": {"action": action, **fields},
    }


def toolset(kind, name, **fields):
    return "anthropic", {"type": "tool_use", "id": "t", "toolset_name": kind, "name": name, "input": fields}


def openai(*actions):
    call = {
        "id": "i",
        "call_id": "c",
        "type": "computer_call",
        "status": "completed",
        "pending_safety_checks": [],
    }
    return "openai", ResponseComputerToolCall.model_validate(call | {"actions": actions})


def google(name, **args):
    return "google", google_types.FunctionCall(name=name, args=args)


def qwen(action, **arguments):
    return "qwen", {"name": "computer_use", "arguments": {"action": action, **arguments}}


def at(x, y):
    return {"type": "coordinate", "x": x, "y": y}


def received(page, *calls):
    before = page.seen.dom.count(";")
    for name, call in calls:
        page.seen = page.env.step(call, format=name)
        assert page.seen.error is None, (call, page.seen.error)
    return [event.split("\n")[-1] for event in page.seen.dom.split(";")[before:-1]]


def test_clicks(show):
    page = show(PAGE)
    for call, event in [
        (anthropic("left_click", coordinate=[320, 200], key="shift"), "down 0 320,200 x1 shift"),
        (anthropic("right_click"), "down 2 320,200 x1"),
        (toolset("computer", "triple_click", coordinate=[321, 200], text="ctrl"), "down 0 321,200 x3 ctrl"),
        (toolset("browser", "middle_click", target=at(322, 200)), "down 1 322,200 x1"),
        (openai({"type": "click", "x": 323, "y": 200, "button": "wheel"}), "down 1 323,200 x1"),
        (openai({"type": "double_click", "x": 324, "y": 200, "keys": ["SHIFT"]}), "down 0 324,200 x2 shift"),
        (("openai", {"type": "computer_call", "action": {"type": "click", "x": 5, "y": 6, "button": "left"}}), "down 0 5,6 x1"),
        (google("click_at", x=250, y=250), "down 0 320,200 x1"),
        (google("right_click", x=500, y=125, intent="menu"), "down 2 640,100 x1"),
        (qwen("double_click", coordinate=[250, 750]), "down 0 320,600 x2"),
        (("qwen", 'Hm.<tool_call>{"name": "computer_use", "arguments": {"action": "left_click", "coordinate": [1000, 1000]}}</tool_call>'), "down 0 1279,799 x1"),
        (("qwen", "<tool_call><function=computer_use><parameter=type>\nleft_click\n</parameter><parameter=coordinate>[500, 100]</parameter></function></tool_call>"), "down 0 640,80 x1"),
    ]:  # fmt: skip
        assert received(page, call)[-2] == event, call


def test_drags(show):
    page = show(PAGE)
    for calls in [
        [anthropic("left_click_drag", start_coordinate=[320, 200], coordinate=[960, 600])],
        [anthropic("mouse_move", coordinate=[320, 200]), anthropic("left_click_drag", coordinate=[960, 600])],
        [anthropic("left_mouse_down", coordinate=[320, 200]), anthropic("mouse_move", coordinate=[960, 600]), anthropic("left_mouse_up")],
        [toolset("browser", "left_click_drag", **{"from": at(320, 200)}, target=at(960, 600))],
        [openai({"type": "drag", "path": [{"x": 320, "y": 200}, {"x": 400, "y": 90}, {"x": 960, "y": 600}]})],
        [google("drag_and_drop", x=250, y=250, destination_x=750, destination_y=750)],
        [google("drag_and_drop", start_x=250, start_y=250, end_x=750, end_y=750)],
        [qwen("mouse_move", coordinate=[250, 250]), qwen("left_click_drag", coordinate=[750, 750])],
    ]:  # fmt: skip
        assert received(page, *calls) == ["down 0 320,200 x1", "up 960,600"], calls


def test_scrolls_move_the_pane_under_the_pointer_by_the_documented_amount(show):
    page = show(PAGE)
    for call, position in [
        (anthropic("scroll", coordinate=[700, 400], scroll_direction="down", scroll_amount=2), "0,240"),
        (toolset("browser", "scroll", target=at(700, 400), scroll_direction="right"), "360,240"),
        (openai({"type": "scroll", "x": 700, "y": 400, "scroll_x": 0, "scroll_y": 60}), "360,300"),
        (google("scroll_at", x=547, y=500, direction="down", magnitude=500), "360,700"),
        (google("scroll", x=547, y=500, direction="up"), "360,400"),
        (google("scroll", x=547, y=500, direction="left", magnitude_in_pixels=60), "300,400"),
        (google("scroll_document", direction="down"), "300,1040"),
        (qwen("scroll", pixels=40), "300,1000"),
        (qwen("hscroll", pixels=-100), "200,1000"),
        (qwen("scroll", pixels=5), "200,400"),
    ]:
        assert received(page, call)[-1] == f"pane {position}", call


def test_select_all_is_a_chord_in_every_syntax(show):
    page = show(PAGE).act("click", ref="e1")
    for calls in [
        [anthropic("key", text="ctrl+a"), anthropic("type", text="x")],
        [toolset("browser", "key", text="End cmd+a"), toolset("browser", "type", text="x")],
        [toolset("computer", "key", text="BackSpace", repeat=9), toolset("computer", "type", text="x")],
        [toolset("browser", "form_input", target={"type": "ref", "ref": "ref_1"}, value="x")],
        [openai({"type": "keypress", "keys": ["CTRL", "A"]}, {"type": "type", "text": "x"})],
        [google("key_combination", keys="Control+A"), google("type", text="x")],
        [google("hotkey", keys=["command", "a"]), google("type", text="x")],
        [google("key_down", key="control"), google("press_key", key="a"), google("key_up", key="control"), google("type", text="x")],
        [google("type_text_at", x=50, y=512, text="x")],
        [qwen("key", keys=["ctrl", "a"]), qwen("type", text="x")],
    ]:  # fmt: skip
        received(page.act("type", text="abc"), *calls)
        assert page.seen.elements[0].value == "x", calls


@pytest.mark.parametrize(("viewport", "scale"), [((1280, 800), 1), ((1440, 900), 2), ((1024, 768), 0.5)])
def test_small_targets_are_hit_at_the_corners_and_centre(show, viewport, scale):
    spots = ("left:0;top:0", "right:0;top:0", "left:0;bottom:0", "right:0;bottom:0", "left:50%;top:50%")
    css = "all:unset;position:fixed;width:10px;height:10px"
    html = "".join(
        f"<button style='{css};{spot}' onclick='out.append(\"{n};\")'></button>"
        for n, spot in enumerate(spots)
    )
    page = show(f"{html}<p>Hit</p><p id=out></p>", viewport=viewport, scale=scale, observe=("dom",))
    width, height = page.seen.size
    for number, target in enumerate(page.seen.elements):
        x, y = round(target.box.x + target.box.width / 2), round(target.box.y + target.box.height / 2)
        across, down = round(x / width * 1000), round(y / height * 1000)
        calls = (
            anthropic("left_click", coordinate=[x, y]),
            openai({"type": "click", "button": "left", "x": x, "y": y}),
        )
        calls += google("click", x=across, y=down), qwen("left_click", coordinate=[across, down])
        assert received(page, *calls) == [str(number)] * 4


def test_a_coordinate_space_and_a_format_of_ones_own(show):
    def parse(text, observation):
        x, y = map(float, text.removeprefix("tap ").split())
        return {"action": "click", "x": x, "y": y}

    cuakit.register_format("taps", parse)
    page = show(PAGE, coordinate_space=(1, 1))
    assert received(page, ("taps", "tap 0.25 0.75"))[0] == "down 0 320,600 x1"
    assert "could not convert" in page.env.step("tap here", format="taps").error
    with pytest.raises(cuakit.InputError, match="no action format"):
        page.env.step({}, format="other")


def sample(annotation, name):
    """A value of an SDK's type."""
    given = {
        "text": "ctrl",
        "modifiers": "ctrl",
        "keys": ["ctrl"],
        "ref": "ref_1",
        "region": [0, 0, 9, 9],
        "path": [{"x": 1, "y": 1}] * 2,
    }
    origin, args = typing.get_origin(annotation), typing.get_args(annotation)
    if name in given:
        return given[name]
    if hasattr(annotation, "model_fields"):
        return {f.alias or n: sample(f.annotation, n) for n, f in annotation.model_fields.items()}
    if origin is typing.Literal:
        return args[0]
    if origin is list:
        return [1, 1]
    return sample(args[0], name) if args else annotation(1)


def test_every_action_in_the_sdks_types_is_understood():
    blocks = [
        getattr(anthropic_types, name) for name in dir(anthropic_types) if name.endswith("ToolUseBlock")
    ]
    members = [
        block
        for block in blocks
        if block.__name__.startswith(("Computer", "Browser")) and hasattr(block, "model_fields")
    ]
    calls = [
        ("anthropic", {name: sample(block.model_fields[name].annotation, name) for name in ("name", "input")})
        for block in members
    ]
    union = typing.get_args(typing.get_args(ResponseComputerToolCall.model_fields["action"].annotation)[0])[0]
    calls += [("openai", sample(action, "")) for action in typing.get_args(union)]
    assert len(calls) >= 17 + 31 + 9
    refused = {
        call.get("name")
        for name, call in calls
        if isinstance(translate(call, name, Observation(), None)[-1], ActionError)
    }
    assert refused == {"file_upload", "javascript_exec", "read_console", "read_network"}


NAMES = [
    *SIGNATURES,
    "left_click",
    "left_click_drag",
    "keypress",
    "scroll_at",
    "drag_and_drop",
    "hold_key",
    "form_input",
]
KEYS = "action actions type name input args arguments x y coordinate target text keys path region ref url direction pixels via tab"
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=9) | st.sampled_from(NAMES),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=6)
    ),
)


@pytest.mark.parametrize("name", ["canonical", "anthropic", "openai", "google", "qwen"])
@given(st.sampled_from(NAMES), st.dictionaries(st.sampled_from(KEYS.split()[2:]), JUNK, max_size=5), JUNK)
def test_any_call_gives_actions_or_an_error(name, action, fields, junk):
    for call in (
        junk,
        fields | {"action": action},
        fields | {"type": action},
        {"name": action, "args": fields},
    ):
        for outcome in translate(call, name, Observation(), (1000, 1000)):
            assert isinstance(outcome, ActionError) or (
                isinstance(outcome, Action) and outcome.action in SIGNATURES
            )


def test_an_action_is_recorded_as_it_can_be_replayed():
    for raw in (
        {"action": "drag", "x": 0, "y": 0, "to_ref": "e2", "via": [[1, 2]]},
        {"action": "key", "keys": "ctrl++"},
    ):
        assert parse_action(parse_action(raw).to_dict()) == parse_action(raw)
