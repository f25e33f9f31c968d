"""Open models' profiles: their histories, and their literal replies checked against what the page received."""

import base64
import io
import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import cuakit
from cuakit.agents.formats import translate
from cuakit.agents.profiles import PROFILES
from cuakit.agents.reference import Reference
from cuakit.compile.generated import build_generated
from cuakit.core.actions import Action
from cuakit.core.errors import ActionError
from tests.support.provider_rules import nested
from tests.support.sampling import sample
from tests.test_formats import PAGE

FAMILIES = [name for name, profile in PROFILES.items() if profile.write and not profile.reads_text]


def screen(number=0, size=(1280, 800), **fields):
    Image.new("RGB", size, (number, 0, 0)).save(picture := io.BytesIO(), "PNG", compress_level=1)
    return cuakit.Observation(
        "Add tea.", "http://app/list?sid=key#/a", picture.getvalue(), size=size, **fields
    )


SCREEN = screen()


def pictures(request):
    urls = [part["image_url"]["url"] for part in nested(request["messages"], "image_url")]
    return [Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))) for url in urls]


def call(action, said="Action: Do it.", **arguments):
    return f"{said}\n<tool_call>\n{json.dumps({'name': 'computer_use', 'arguments': {'action': action, **arguments}})}\n</tool_call>"


def xml(**arguments):
    parameters = "".join(f"<parameter={name}>\n{value}\n</parameter>\n" for name, value in arguments.items())
    return f"Hm.\n</think>\nAction: Do it.\n<tool_call>\n<function=computer_use>\n{parameters}</function>\n</tool_call>"


def code(*lines):
    return "I see it.\n```python\n" + "\n".join(lines) + "\n```"


def opencua(line):
    return f"# Step 1:\n## Thought:\nNot ```python\npyautogui.click(1, 1)\n```\n## Action:\nDo it.\n## Code:\n```python\n{line}\n```"


def turn_for(profile, reply, seen=SCREEN):
    conversation = cuakit.Conversation(profile)
    conversation.request(seen)
    return conversation.read(reply)


@pytest.mark.parametrize(
    ("profile", "size", "sent", "lands"),
    [
        ("qwen3-vl", (1280, 800), (1280, 800), (896, 400)),
        ("qwen3-vl", (1920, 1080), (1920, 1088), (1344, 540)),
        ("opencua", (1280, 800), (1288, 812), (696, 493)),
        ("ui-tars", (1920, 1080), (1932, 1092), (696, 495)),
        ("qwen2.5-vl", (1280, 800), (1260, 784), (711, 510)),
        ("qwen2.5-vl", (1920, 1080), (1316, 728), (1021, 742)),
        ("pyautogui", (1920, 1080), (1920, 1080), (700, 500)),
    ],
)
def test_pictures_are_resized_and_points_mapped_back(profile, size, sent, lands):
    replies = {
        "opencua": opencua("pyautogui.click(700, 500)"),
        "pyautogui": code("pyautogui.click(700, 500)"),
    }
    replies["ui-tars"] = "Action: click(start_box='(700,500)')"
    conversation = cuakit.Conversation(profile)
    assert [picture.size for picture in pictures(conversation.request(screen(size=size)))] == [sent]
    (action,) = conversation.read(replies.get(profile, call("left_click", coordinate=[700, 500]))).actions
    assert (action["x"], action["y"]) == lands


def test_a_small_picture_is_scaled_up_to_the_least_area():
    assert cuakit.Resize(28, 78_400, 12_845_056).size_for((200, 200)) == (280, 280)


@pytest.mark.parametrize(
    ("profile", "replies", "received"),
    [
        ("qwen3-vl", [call("left_click", coordinate=[500, 250])], "down 0 640,200 x1"),
        ("qwen3-vl", [call("mouse_move", coordinate=[550, 500]), call("scroll", pixels=-5)], "pane 0,600"),
        ("qwen3.5", [xml(action="left_click", coordinate="[250, 250]", text="shift")], "down 0 320,200 x1 shift"),
        ("qwen2.5-vl", [call("double_click", coordinate=[315, 196])], "down 0 320,200 x2"),
        ("evocua", [call("key_down", keys=["shift"]), call("left_click", coordinate=[250, 250])], "320,200 x1 shift"),
        ("evocua", [call("mouse_move", coordinate=[250, 250]), call("left_click_drag", coordinate=[750, 250])], "up 960,200"),
        ("ui-tars", ["Thought: Go.\nAction: click(start_box='<|box_start|>(644,203)<|box_end|>')"], "down 0 640,200"),
        ("ui-tars", ["Action: right_single(start_box='(312,193,332,213)')"], "down 2 320,200"),
        ("ui-tars", ["Action: scroll(point='<point>704 406</point>', direction='down')"], "pane 0,600"),
        ("pyautogui", [code("import pyautogui", "x, y = 300, 200", "pyautogui.click(x, y, button='right')")], "down 2 300,200"),
        ("pyautogui", [code("pyautogui.moveTo(700, 400)", "for _ in range(3):", "    pyautogui.scroll(-1)")], "pane 0,360"),
        ("pyautogui", [code("pyautogui.moveTo(300, 200)"), code("pyautogui.dragRel(100, 50)")], "up 400,250"),
        ("opencua", [opencua("pyautogui.rightClick(x=322, y=203)")], "down 2 320,200"),
        ("opencua", [opencua("computer.triple_click(x=322, y=203)")], "down 0 320,200 x3"),
        ("fara", [call("mouse_move", coordinate=[704, 406]), call("scroll", pixels=-7)], "pane 0,400"),
        ("fara-1.5", [call("mouse_move", coordinate=[550, 500]), call("scroll", pixels=-500)], "pane 0,400"),
    ],
)  # fmt: skip
def test_the_page_receives_what_a_reply_says(show, profile, replies, received):
    page, conversation = show(PAGE), cuakit.Conversation(profile)
    for reply in replies:
        conversation.request(page.seen)
        page.seen = page.env.step(conversation.read(reply))
        assert page.seen.error is None
    assert received in page.text
    assert "down 0 1,1" not in page.text


@pytest.mark.parametrize(
    ("profile", "reply", "typed"),
    [
        ("fara", call("type", coordinate=[100, 416], text="tea", delete_existing_text=True), "tea|Enter"),
        ("fara", call("type", text="tea", press_enter=False), "oldtea|"),
        ("fara-1.5", call("type", text="tea"), "oldtea|"),
        ("evocua", call("type", text="tea\\n"), "oldtea|Enter"),
        ("ui-tars", "Action: hotkey(key='ctrl a')\n\ntype(content='Ann's \\\"tea\\\"\\n')", 'Ann\'s "tea"|Enter'),
        ("pyautogui", code("pyautogui.hotkey('ctrl', 'a')", "pyautogui.write('thé')", "pyautogui.press('enter')"), "thé|Enter"),
    ],
)  # fmt: skip
def test_typing_reaches_the_field(show, profile, reply, typed):
    page = show(f"{PAGE}<script>onkeyup = (e) => e.key == 'Enter' && log('Enter')</script>")
    page.act("click", x=100, y=410).act("type", text="old")
    seen = page.env.step(turn_for(profile, reply, page.seen))
    value = next(element.value for element in seen.elements if element.name == "Field")
    assert f"{value}|{'Enter' * ('Enter;' in seen.dom)}" == typed


@pytest.mark.parametrize(
    ("profile", "reply", "text", "status"),
    [
        ("qwen3.5", xml(action="answer", text="42"), "42", "success"),
        ("qwen2.5-vl", call("terminate", "It is closed.", status="failure"), "It is closed.", "failure"),
        ("ui-tars", "Thought: Found.\nAction: finished(content='It\\'s 42')", "It's 42", "success"),
        ("ui-tars", "Action: call_user()", "", "failure"),
        ("pyautogui", "It is 42.\n```DONE```", "It is 42.", "success"),
        ("pyautogui", "It is closed.\nFAIL", "It is closed.", "infeasible"),
        ("opencua", opencua("computer.terminate(status='success', answer='42')"), "42", "success"),
        ("fara", call("terminate", "It is 42.", status="success"), "It is 42.", "success"),
        ("fara-1.5", call("terminate", answer="42"), "42", "success"),
    ],
)
def test_endings_carry_the_answer(profile, reply, text, status):
    (done,) = turn_for(profile, reply).actions
    assert (done["action"], done.get("text", ""), done.get("status", "success")) == ("done", text, status)


def test_a_refusal_ends_a_collectors_episode(show):
    page = show(PAGE)
    seen = page.env.step(turn_for("json", {"role": "assistant", "content": None, "refusal": "No."}))
    assert (seen.truncated, page.env.grade().ended_by) == (True, "refusal")


def test_pyautogui_and_uitars_are_formats_of_step(show):
    page = show(PAGE)
    assert "down 0 300,200" in page.env.step("pyautogui.click(300, 200)", format="pyautogui").dom
    assert "down 0 310,210" in page.env.step("click(start_box='(310,210)')", format="uitars").dom
    page = show(PAGE, coordinate_space=1000)
    page.env.step("pyautogui.moveTo(250, 250)", format="pyautogui")
    assert (
        "down 0 448,200" in page.env.step("pyautogui.move(100, 0); pyautogui.click()", format="pyautogui").dom
    )
    assert (
        "down 0 640,200" in page.env.step(turn_for("qwen3-vl", call("left_click", coordinate=[500, 250]))).dom
    )


@pytest.mark.parametrize(
    "text",
    [
        "import pathlib; pathlib.Path(MARK).touch()",
        "open(MARK, 'w')",
        "pyautogui.write(open(MARK, 'w').name)",
        "pyautogui.click(1, 1)\nexec(\"open(MARK, 'w')\")",
        "for _ in range(10**9): pass",
        "for _ in range(1000000000): pass",
        "while True: pyautogui.click()",
        "(" * 5000,
    ],
)
def test_code_is_never_run_and_nothing_of_a_refused_reply_is(text, tmp_path):
    (outcome,) = translate(text.replace("MARK", repr(str(tmp_path / "mark"))), "pyautogui", SCREEN, None)
    assert isinstance(outcome, ActionError)
    assert not list(tmp_path.iterdir())


PIECES = """pyautogui. computer. click hotkey press write scroll dragRel terminate type finished ( ) ( ) ( ) , = ' ' " 1 -5 1e999
[ ] x start_box= content= None ``` python \n \n\n Action: DONE <tool_call> </tool_call> { } : "action" "coordinate" "left_click"
"type" "scroll" "pixels" <parameter=action> </parameter> </think> \\ \x00""".split(" ")


@pytest.mark.parametrize("profile", PROFILES)
@given(st.lists(st.sampled_from(PIECES), max_size=14))
def test_any_reply_gives_actions_or_an_error(profile, pieces):
    turn = turn_for(profile, "".join(pieces), replace(SCREEN, size=(1120, 896), screenshot=b"png"))
    assert turn.error or all(
        isinstance(each, Action | ActionError) for each in translate(turn.actions, "canonical", SCREEN, None)
    )
    assert bool(turn.error) != bool(turn.actions)


TEXTS = st.text("ab '\"\\é<>(){}\n", min_size=1, max_size=12).filter(lambda text: text == text.strip())


@pytest.mark.parametrize("profile", FAMILIES)
@given(st.integers(0, 1119), st.integers(0, 895), TEXTS)
def test_what_a_profile_writes_it_reads_back(profile, x, y, text):
    conversation, seen = cuakit.Conversation(profile), replace(SCREEN, size=(1120, 896), screenshot=b"png")
    conversation.request(seen)
    actions = [{"action": "click", "x": x, "y": y}, {"action": "key", "keys": ("Control", "a")}]
    click, key, typed = conversation.read(
        conversation.write([*actions, {"action": "type", "text": text}])
    ).actions
    assert (click["x"], click["y"]) == pytest.approx((x, y), abs=1)
    assert (key, typed["text"]) == (actions[1], text)
    conversation.request(seen)
    assert conversation.read(conversation.write({"action": "done", "text": text})).actions[0]["text"] == text


def after(profile, steps, **options):
    """The request that follows some clicks. Each screenshot has its step's number as its colour."""
    conversation = cuakit.Conversation(profile, **options)
    for number in range(steps):
        conversation.request(screen(number, (448, 448)))
        conversation.read(conversation.write({"action": "click", "x": 5, "y": 5}, f"Open item {number}."))
    return conversation.request(screen(steps, (448, 448), error="nothing is there"))


@pytest.mark.parametrize(
    ("profile", "shown", "replies"),
    [("qwen3-vl", 5, 4), ("qwen2.5-vl", 5, 4), ("evocua", 5, 4), ("qwen3.5", 20, 22), ("ui-tars", 5, 22), ("pyautogui", 4, 3), ("opencua", 3, 3), ("fara", 3, 22)],
)  # fmt: skip
def test_histories_keep_what_the_family_was_trained_with(profile, shown, replies):
    request = after(profile, 22)
    assert [picture.getpixel((0, 0))[0] for picture in pictures(request)] == list(range(23 - shown, 23))
    assert [message["role"] for message in request["messages"]].count("assistant") == replies
    assert json.dumps(request).count("Add tea.") == 1
    assert "nothing is there" in json.dumps(request["messages"][-1])
    assert "tools" not in request


def test_each_family_has_the_task_and_the_past_where_it_expects_them():
    def texts(profile):
        return [
            json.dumps(message["content"]).replace("base64", "") for message in after(profile, 6)["messages"]
        ]

    assert 'Step 1: Open item 0.\\nStep 2: Open item 1."' in texts("qwen3-vl")[1]
    assert ["<tool_response>" in text for text in texts("qwen3.5")[1::2]] == [False, *[True] * 6]
    assert "<|box_start|>(5,5)<|box_end|>" in texts("ui-tars")[1]
    assert "# Step 4:\\n## Action:\\nOpen item 3." in texts("opencua")[1]
    assert "Add tea." in texts("opencua")[-1]
    assert "Current URL: http://app/list#/a" in texts("fara")[-1]
    assert "The screen is 448x448" in texts("fara")[0]


def test_the_prompt_and_the_number_of_screens_can_be_replaced():
    request = after("qwen3-vl", 4, system_prompt="Be {width} brief {sic}.", keep_screens=2)
    assert (request["messages"][0]["content"], len(pictures(request))) == ("Be 1000 brief {sic}.", 2)


@pytest.mark.parametrize(
    ("model", "profile"),
    [
        ("Qwen/Qwen3-VL-8B-Instruct", "qwen3-vl"), ("Qwen/Qwen3.5-9B", "qwen3.5"), ("qwen2.5-vl-7b-instruct", "qwen2.5-vl"),
        ("meituan/EvoCUA-8B-20260105", "evocua"), ("ByteDance-Seed/UI-TARS-1.5-7B", "ui-tars"), ("xlangai/OpenCUA-7B", "opencua"),
        ("microsoft/Fara-7B", "fara"), ("microsoft/Fara1.5-9B", "fara-1.5"), ("qwen3-vl/evocua-sft", "evocua"),
        ("Qwen/Qwen3-8B", "json"), ("faraday-7b", "json"),
    ],
)  # fmt: skip
def test_a_models_name_chooses_its_profile(model, profile):
    assert cuakit.profile_for(model).name == profile


def test_users_register_their_own(monkeypatch):
    own = replace(cuakit.get_profile("qwen3-vl"), name="mine", models="qwen3-vl-mine", prompt="Mine.")
    monkeypatch.setitem(PROFILES, "mine", None)
    cuakit.register_profile(own)
    assert cuakit.profile_for("Qwen3-VL-mine") is own
    assert after("mine", 0)["messages"][0]["content"] == "Mine."
    with pytest.raises(cuakit.InputError, match="built-in"):
        cuakit.register_profile(replace(own, name="fara"))


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: cuakit.Conversation("qwen4"), "use one of json"),
        (
            lambda: cuakit.Conversation("fara").request(cuakit.Observation(dom="Page")),
            "works from screenshots",
        ),
        (lambda: cuakit.Conversation().read("Hi"), "call request"),
        (lambda: turn_for("json", 7), "a reply is text"),
    ],
)
def test_misuse_is_named(misuse, message):
    with pytest.raises(cuakit.InputError, match=message):
        misuse()


# Between them they click, type, press keys, choose from a list, scroll and answer.
TASKS = ("email.name-forward", "account.whole-set_undo_period", "email.superlative.received-ask.sender")


@pytest.mark.slow
@pytest.mark.parametrize("viewport", sample(["1280x800", "1920x1080"], 1, "viewport"))
@pytest.mark.parametrize("profile", FAMILIES)
@pytest.mark.usefixtures("_warm_runtime")
def test_references_pass_in_each_familys_words(profile, viewport):
    with cuakit.Env(viewport=viewport) as env:
        for name in TASKS:
            built = build_generated(f"gen-mail-{name}", 1)
            seen, agent, conversation = (
                env.reset(built.bundle.id),
                Reference(built.task.reference, pixels=True),
                cuakit.Conversation(profile),
            )
            while not seen.terminated:
                conversation.request(seen)
                seen = env.step(conversation.read(conversation.write(agent.next_action(seen))))
            assert env.grade().reward == 1, name
