"""Each vendor's real SDK against a loopback stand-in, through whole episodes."""

import json

import atif
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cuakit.agents.models.config import ModelConfig
from cuakit.agents.models.replies import actions_in
from cuakit.errors import ActionError
from tests.support import dialects, providers
from tests.support.bundles import bundle, write
from tests.support.commands import cuakit, lines
from tests.support.providers import KEY, chat, error

ADD, MISS = {"action": "click", "x": 40, "y": 60}, {"action": "key", "keys": "hyper"}
LOOK = {"action": "hover", "x": 600, "y": 600}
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
        (
            "anthropic/m",
            "computer_20250124",
            lambda *calls: providers.anthropic(*calls, beta=True),
            dialects.anthropic_tool,
        ),
        ("openai/m", "computer", providers.openai, dialects.openai),
        ("google/m", "computer_use", providers.google, dialects.google),
    ],
)
def test_a_whole_passed_episode(run, provider, tmp_path, model, tool, reply, speak):
    turns = [[ADD], [MISS, ADD], *[[LOOK]] * 3, [ADD], []]
    provider.replies = [error(429, "slow down", retry_after=1)]
    provider.replies += [reply(*(call for action in turn for call in speak(action))) for turn in turns]
    _, (result,) = run(model, "--tool", tool, "--price", "2,10,1", "--keep-screens", 2)
    assert (result["outcome"], result["steps"]) == ("passed", 7)
    assert result["usage"] == pytest.approx(
        {"prompt_tokens": 7000, "completion_tokens": 700, "cached_tokens": 2800, "cost_usd": 7 * 0.0026}
    )
    first, after_miss, last = (json.dumps(provider.requests[n]) for n in (1, 3, -1))
    assert all(words in first for words in (KEY, "Do what the page asks."))
    assert tool.replace("computer_use", "computerUse") in first
    assert ("unknown key" in after_miss, "unknown key" in json.dumps(provider.requests[2])) == (True, False)
    assert 2 <= last.count("iVBORw0KGgoAAAANSUhEUgAABQAAAAMg") <= 3  # the start of a 1280x800 PNG
    marks = {
        "anthropic/m": ("cache_control", '"sig"'),
        "openai/m": ("prompt_cache_key", "acknowledged_safety_checks"),
        "google/m": ("thoughtSignature",),
    }
    assert all(mark in last for mark in marks[model])
    step = agent_steps(tmp_path)[0]
    assert (step.message, step.reasoning_content, step.tool_calls[0].function_name) == (
        "Said.",
        "Hm.",
        "click",
    )


def test_the_browser_toolset_reads_the_page_and_clicks_by_ref(run, provider):
    def call(name, **given):
        return {"type": "tool_use", "toolset_name": "browser", "name": name, "input": given}

    add = call("left_click", target={"type": "ref", "ref": "ref_1"})
    provider.replies = [
        providers.anthropic(*calls)
        for calls in ([call("find", query="add button"), call("read_page")], [add, add], [])
    ]
    assert run("anthropic/m", "--tool", "browser_toolset")[1][0]["reward"] == 1
    found, page = provider.requests[1]["messages"][-1]["content"]
    assert (found["content"][0]["text"], found["toolset_name"]) == ('[ref_1] button "Add"', "browser")
    assert [block["type"] for block in page["content"]] == ["text", "browser_state", "image"]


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
