"""Each vendor's real SDK against a loopback stand-in, through whole episodes."""

import json

import atif
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cuakit.agents.profiles.replies import actions_in
from cuakit.core.errors import ActionError
from cuakit.llm.config import ModelConfig
from tests.support import dialects, provider_rules, providers
from tests.support.bundles import bundle, write
from tests.support.commands import cuakit, lines
from tests.support.providers import KEY, chat, error

pytestmark = pytest.mark.slow

ADD, MISS = {"action": "click", "x": 40, "y": 60}, {"action": "key", "keys": "hyper"}
LOOK = {"action": "hover", "x": 600, "y": 600}
SCREEN = "iVBORw0KGgoAAAANSUhEUgAABQAAAAMg"  # the start of a 1280x800 PNG
VENDORS = ["anthropic", "openai", "google"]


@pytest.fixture
def provider():
    provider = providers.Provider()
    yield provider
    provider.close()


@pytest.fixture
def run(provider, site, tmp_path):
    site.pages["/"] += (
        "<style>button { position: fixed; left: 0; top: 40px; width: 90px; height: 40px }</style>"
    )
    write(tmp_path / "bundles", bundle("t"))
    (tmp_path / ".env").write_text(
        "".join(f"{name}_API_KEY={KEY}\n" for name in ("ANTHROPIC", "OPENAI", "GEMINI"))
    )

    def start(model, *flags, status=0):
        flags += ("--base-url", provider.origin) if model == "local" else ()
        environment = provider.environment | {"CUA_GYM_NOTES_URL": site.origin}
        done = cuakit(
            "run",
            "--agent",
            "model",
            "--model",
            model,
            "--dataset",
            "bundles",
            "--out",
            "run",
            *flags,
            env=environment,
            cwd=tmp_path,
            status=status,
        )
        written = [path.read_bytes() for path in (tmp_path / "run").rglob("*") if path.is_file()]
        assert not any(KEY.encode() in data for data in [*written, (done.stdout + done.stderr).encode()])
        results = tmp_path / "run/results.jsonl"
        return done, lines(results) if results.exists() else []

    return start


def call(name, toolset="browser", **given):
    return {"type": "tool_use", "toolset_name": toolset, "name": name, "input": given}


def agent_steps(tmp_path):
    trajectory = atif.Trajectory.model_validate_json(
        (tmp_path / "run/episodes/t/1/trajectory.json").read_text()
    )
    return trajectory.steps[1:]


@pytest.mark.parametrize(
    ("model", "tool", "reply", "speak"),
    [
        ("anthropic/m", "computer_toolset", providers.anthropic, dialects.anthropic_computer),
        ("anthropic/m", "browser_toolset", providers.anthropic, dialects.anthropic_browser),
        ("anthropic/m", "computer_20250124", providers.anthropic, dialects.anthropic_tool),
        ("openai/m", "computer", providers.openai, dialects.openai),
        ("google/m", "computer_use", providers.google, dialects.google),
    ],
)
def test_a_passed_episode_of_thirty_steps(run, provider, tmp_path, model, tool, reply, speak):
    turns = [[ADD], [MISS, ADD], *[[LOOK]] * 26, [ADD], []]
    provider.replies = [error(429, "slow down", retry_after=1)]
    provider.replies += [reply(*(call for action in turn for call in speak(action))) for turn in turns]
    _, (result,) = run(model, "--tool", tool, "--price", "2,10,1", "--keep-screens", 2)
    assert (result["outcome"], result["steps"]) == ("passed", 30)
    assert result["usage"] == pytest.approx(
        {"prompt_tokens": 30_000, "completion_tokens": 3000, "cached_tokens": 12_000, "cost_usd": 30 * 0.0026}
    )
    assert provider.refused == []
    first, after_miss, last = (json.dumps(provider.requests[n]) for n in (1, 3, -1))
    assert all(words in first for words in (KEY, "Do what the page asks."))
    assert tool.replace("computer_use", "computerUse") in first
    assert ("unknown key" in after_miss, "unknown key" in json.dumps(provider.requests[2])) == (True, False)
    assert last.count(SCREEN) in ((30,) if model == "anthropic/m" else (2, 3))
    marks = {
        "anthropic/m": ("cache_control", "signature", "clear_tool_uses_20250919"),
        "openai/m": (
            "prompt_cache_key",
            "acknowledged_safety_checks",
            "sealed",
            '"detail": "original"',
            '"summary": "auto"',
        ),
        "google/m": ("thoughtSignature", "thinkingConfig"),
    }
    assert all(mark in last for mark in marks[model])
    step = agent_steps(tmp_path)[0]
    assert (step.message, step.reasoning_content, step.tool_calls[0].function_name) == (
        "Said.",
        "Hm.",
        "click",
    )


def test_the_browser_toolset_reads_the_page_and_clicks_by_ref(run, provider):
    add = call("left_click", target={"type": "ref", "ref": "ref_1"})
    provider.replies = [
        providers.anthropic(*calls)
        for calls in ([call("find", query="add button"), call("read_page")], [add, add], [])
    ]
    assert run("anthropic/m", "--tool", "browser_toolset")[1][0]["reward"] == 1
    found, page = provider.requests[1]["messages"][-1]["content"]
    assert (found["content"][0]["text"], found["toolset_name"]) == ('[ref_1] button "Add"', "browser")
    assert [block["type"] for block in page["content"]] == ["text", "image", "browser_state"]


def test_each_call_of_a_claude_batch_has_its_own_answer(run, provider):
    add = call("left_click", target={"type": "coordinate", "x": 40, "y": 60})
    looks = [call("screenshot"), add, call("zoom", region=[0, 0, 160, 100]), call("screenshot"), add]
    tabs = [call("new_tab"), call("list_tabs"), call("close_tab", tab_id="tab_2")]
    provider.replies = [providers.anthropic(*calls) for calls in (looks, tabs, [])]
    assert (run("anthropic/m", "--tool", "browser_toolset")[1][0]["reward"], provider.refused) == (1, [])
    first, _, answers, _, states = provider.requests[2]["messages"]
    pictures = [image["source"]["data"] for image in provider_rules.nested(answers, "image")]
    assert (len(set(pictures)), pictures[0]) == (4, first["content"][1]["source"]["data"])
    assert [len(state["tabs"]) for state in provider_rules.nested(states, "browser_state")] == [2, 2, 1]


def test_the_stand_in_refuses_a_history_that_was_edited():
    request = {"messages": [{"role": "user", "content": [{"type": "text", "text": "A screen."}]}]}
    thinking = {"type": "thinking", "signature": provider_rules.signature(request)}
    request["messages"].append({"role": "assistant", "content": [thinking]})
    assert provider_rules.refusal("/v1/messages", request, {}, None) is None
    request["messages"][0]["content"][0]["text"] = "An earlier screen."
    assert "different conversation" in provider_rules.refusal("/v1/messages", request, {}, None)


@pytest.mark.parametrize(
    ("model", "reply"),
    [
        ("anthropic/m", providers.anthropic(*dialects.anthropic_computer(LOOK))),
        ("local", chat(None, ("hover", '{"x": 600, "y": 600}'))),
    ],
)
def test_a_limit_on_images_does_not_end_an_episode(run, provider, model, reply):
    provider.replies, provider.most_images = [reply], 2 if model == "local" else 12
    _, (result,) = run(model, "--max-steps", 30, *(("--tool", "functions") if model == "local" else ()))
    assert (result["ended_by"], result["reward"], len(provider.requests)) == ("max_steps", 0, 30)
    assert len(provider.refused) == (1 if model == "local" else 2)


@pytest.mark.parametrize(
    ("model", "cut_off", "final", "ended_by", "reasons"),
    [
        ("anthropic/m", providers.anthropic(*dialects.anthropic_computer(ADD), stop="max_tokens"), providers.anthropic(stop="refusal"), "refusal", ["max_tokens", "refusal"]),
        ("anthropic/m", providers.anthropic(stop="pause_turn"), providers.anthropic(*dialects.anthropic_computer(ADD), stop="model_context_window_exceeded"), "context_overflow", ["pause_turn", "model_context_window_exceeded"]),
        ("openai/m", providers.openai(*dialects.openai(ADD), incomplete="max_output_tokens"), providers.openai(incomplete="content_filter"), "refusal", ["max_output_tokens", "content_filter"]),
        ("google/m", providers.google(*dialects.google(ADD), stop="MAX_TOKENS"), {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}, "refusal", ["MAX_TOKENS", "PROHIBITED_CONTENT"]),
        ("local", chat('[{"action": "click", "ref": "e1"}, {"acti', stop="length"), chat("", stop="content_filter"), "refusal", ["length", "content_filter"]),
    ],
)  # fmt: skip
def test_half_a_call_is_never_run_and_a_refusal_is_not_done(
    run, provider, tmp_path, model, cut_off, final, ended_by, reasons
):
    provider.replies = [cut_off, final]
    _, (result,) = run(model)
    assert (result["reward"], result["ended_by"], result["steps"], provider.refused) == (0, ended_by, 2, [])
    assert [step.extra["stop_reason"] for step in agent_steps(tmp_path)] == reasons
    assert "cut off" in json.dumps(provider.requests[1])


@pytest.mark.parametrize(
    ("model", "flags"),
    [
        ("anthropic/claude-opus-5-5", ("--viewport", "2560x1600")),
        ("anthropic/claude-sonnet-4-6", ("--viewport", "1920x1080", "--tool", "computer_20251124")),
    ],
)
def test_a_screen_that_claude_would_shrink_is_refused_at_the_start(run, provider, model, flags):
    assert ("too large" in run(model, *flags, status=2)[0].stderr, provider.requests) == (True, [])


def test_writes_to_openais_cache_have_their_own_price(run, provider):
    provider.replies = [providers.openai(cache_written=500)]
    _, (result,) = run("openai/m", "--price", "2,10,1,4")
    assert result["usage"]["cost_usd"] == pytest.approx((100 * 2 + 100 * 10 + 400 * 1 + 500 * 4) / 1e6)


def xml(function, **parameters):
    given = "".join(f"<parameter={name}>\n{value}\n</parameter>\n" for name, value in parameters.items())
    return f"<tool_call>\n<function={function}>\n{given}</function>\n</tool_call>"


QWEN_ADD, QWEN_END = (
    xml("computer_use", action="left_click", coordinate=[30, 75]),
    xml("computer_use", action="terminate"),
)


@pytest.mark.parametrize(
    ("tool", "replies"),
    [
        ("functions", [chat(None, ("type", '{"text": "bay "7""}')), chat(xml("click", ref="e1")), chat("", reasoning="Again." + xml("click", x=40, y=60)), chat(xml("done"))]),
        ("qwen", [chat("Hm.", reasoning=f"Or {QWEN_ADD} later."), chat(f"<think>{QWEN_END} No.</think>{QWEN_ADD}"), chat("", reasoning_content=QWEN_ADD), chat(QWEN_END)]),
    ],
)  # fmt: skip
def test_calls_as_open_models_and_their_servers_leave_them(run, provider, tmp_path, tool, replies):
    provider.replies = replies
    _, (result,) = run("local", "--tool", tool)
    assert (result["reward"], provider.refused) == (1, [])
    assert [bool(step.extra["error"]) for step in agent_steps(tmp_path)] == [True, False, False, False]


def test_sglangs_token_ids_are_recorded(run, provider, tmp_path):
    reply = chat('{"action": "done"}')
    del reply["prompt_token_ids"], reply["choices"][0]["token_ids"]
    reply["choices"][0] |= {"prompt_token_ids": [1, 2], "response_token_ids": [3]}
    provider.replies = [reply]
    run("local", "--logprobs")
    metrics = agent_steps(tmp_path)[0].metrics
    assert (metrics.prompt_token_ids, metrics.completion_token_ids) == ([1, 2], [3])


@pytest.mark.parametrize(
    ("tool", "observe", "replies"),
    [
        ("json", "dom", [chat('<think>Hm.</think>Sure!\n```json\n{"action": "click", "ref": 1}\n```'), chat('[{"action": "click", "ref": "e1"}, {"action": "done"}]')]),
        ("functions", "screenshot,dom", [chat("<think>Hm.</think>", ("click", '{"ref": "e1"}')), chat(None, ("click", '{"x": 40, "y": 60}'), ("done", ""))]),
        ("qwen", "screenshot", [chat('Hm.</think><tool_call>{"name": "computer_use", "arguments": {"action": "double_click", "coordinate": [30, 75]}}</tool_call>'), chat("", ("computer_use", '{"action": "left_click"}'), ("computer_use", '{"action": "terminate"}'))]),
    ],
)  # fmt: skip
def test_a_compatible_server(run, provider, tmp_path, tool, observe, replies):
    provider.replies = [
        chat("I would press the button."),
        error(400, "the maximum context length is 9 tokens"),
        *replies,
    ]
    _, (result,) = run("local", "--tool", tool, "--observe", observe, "--logprobs")
    assert (result["outcome"], result["steps"]) == ("passed", 3)
    told = json.dumps(provider.requests[2])
    assert ("Error:" in told, "image_url" in told, "Count 0" in told) == (
        True,
        "screenshot" in observe,
        "dom" in observe,
    )
    assert len(provider.requests[2]["messages"]) == 2
    step = agent_steps(tmp_path)[1]
    assert (step.reasoning_content, step.metrics.logprobs, step.metrics.completion_token_ids) == (
        "Hm.",
        [-0.5],
        [7],
    )


def test_unparsable_output_is_the_models_failure(run, provider):
    provider.replies = [chat("Lorem ipsum {")]
    _, (result,) = run("local", "--max-steps", 2)
    assert (result["outcome"], result["reward"]) == ("model_failure", 0)


@pytest.mark.parametrize("vendor", VENDORS)
def test_an_outage_is_a_harness_failure(run, provider, vendor):
    provider.close()
    _, (result,) = run(f"{vendor}/m", "--request-retries", 1, "--max-seconds", 0.01, status=3)
    assert (result["outcome"], result["failure"]["kind"]) == ("harness_failure", "provider_error")


@pytest.mark.parametrize("vendor", VENDORS)
def test_a_wrong_key_or_model_stops_the_run(run, provider, vendor):
    for refusal, message in (
        (error(400 if vendor == "google" else 401, f"API key {KEY} is not valid"), "refused the key"),
        (error(404, "not found"), "has no model 'm'"),
    ):
        provider.replies, provider.requests[:] = [refusal], []
        done, results = run(f"{vendor}/m", "--attempts", 9, "-j", 1, "--resume", status=2)
        assert (message in done.stderr, results, len(provider.requests)) == (True, [], 1)


def test_the_cost_limit_stops_the_run_and_resume_finishes_it(run, provider, tmp_path):
    provider.replies = [chat('{"action": "wait"}')]
    flags = (
        "local",
        "--price",
        "1000,0",
        "--attempts",
        3,
        "--max-steps",
        2,
        "-j",
        1,
        "--resume",
        "--max-cost-usd",
    )
    done, results = run(*flags, 3, status=3)
    assert (len(results), len(provider.requests), "Stopped at $3.00" in done.stderr) == (1, 3, True)
    assert (len(run(*flags, 7)[1]), len(provider.requests)) == (3, 7)


def test_what_is_missing_is_said_before_anything_runs(run, tmp_path):
    assert "needs --price" in run("local", "--max-cost-usd", 1, status=2)[0].stderr
    assert "start it with anthropic/" in run("claude", status=2)[0].stderr
    (tmp_path / ".env").unlink()
    assert "set ANTHROPIC_API_KEY" in run("anthropic/m", status=2)[0].stderr
    assert not (tmp_path / "run").exists()


def test_known_models_have_a_price():
    assert 0 < ModelConfig("anthropic", "claude-haiku-4-5", "", "").cost(1000, 100, 400, 100) < 0.01
    assert ModelConfig("openai", "no-such-model", "", "").cost(1, 1, 0, 0) is None


@given(st.text(), st.text(alphabet="abc \n`"))
def test_an_action_is_found_in_any_prose(after, before):
    assert actions_in(f'{before}{{"action": "back"}}{after}') == [{"action": "back"}]
    with pytest.raises(ActionError):
        actions_in(before)
