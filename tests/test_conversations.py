"""What a model is sent is the same in a run, in a collector of one's own, in the trajectory and in exports."""

import json

import atif
import datasets
import openai
import pytest

import cuakit
from tests.support import providers
from tests.support.commands import cuakit as run
from tests.support.commands import cuakit_json, lines
from tests.support.providers import chat
from tests.test_profiles import call, pictures

pytestmark = pytest.mark.slow
TASK, MODEL = "mail-compact-density", "Qwen/Qwen2.5-VL-7B-Instruct"
BROKEN = '<think>Hm.</think>Look: <tool_call>{"name": "computer_use", "arguments": {"action"'
REPLIES = [
    chat(call("left_click", "", coordinate=[1195, 31])),
    chat(BROKEN),
    chat(call("terminate", "No.", status="failure")),
]


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    provider, folder = providers.Provider(), tmp_path_factory.mktemp("conversations")
    provider.replies = REPLIES * 2
    flags = ("--model", MODEL, "--base-url", provider.origin, "--logprobs", "--task-filter", TASK)
    run("run", "--agent", "model", *flags, "--out", folder / "run")
    client, conversation = (
        openai.OpenAI(base_url=provider.origin, api_key="none"),
        cuakit.Conversation(cuakit.profile_for(MODEL)),
    )
    with cuakit.Env(record=folder / "own", agent_name="collector") as env:
        seen = env.reset(TASK)
        while not seen.terminated:
            seen = env.step(
                conversation.read(client.chat.completions.create(model=MODEL, **conversation.request(seen)))
            )
    provider.close()
    return folder, provider.requests


def exported(folder, *flags, kind="chat"):
    out = folder / "-".join(map(str, [kind, *flags])).replace("/", "_")[-80:]
    cuakit_json("export", kind, *flags, "--min-reward", 0, "--out", out, cwd=folder)
    return datasets.load_dataset(str(out), split="train", cache_dir=str(folder / "cache"))


def test_a_run_and_a_collector_send_the_same_requests(played):
    folder, requests = played
    assert [each["messages"] for each in requests[:3]] == [each["messages"] for each in requests[3:]]
    assert {each["temperature"] for each in requests} == {0.5}
    plan = json.loads((folder / "run/run.json").read_text())
    assert (plan["tool"], plan["keep_screens"]) == ("qwen2.5-vl", 5)
    (own,) = lines(folder / "own/results.jsonl")
    assert (own["agent_name"], own["answer"], own["usage"]["prompt_tokens"]) == ("collector", "No.", 3000)


@pytest.mark.parametrize("name", ["run", "own"])
def test_requests_and_replies_are_exported_unchanged(played, name):
    folder, requests = played
    text = (folder / name / "episodes" / TASK / "1/trajectory.json").read_text()
    atif.Trajectory.model_validate_json(text)
    assert text.count("<tools>") == 1
    rows = exported(folder, name, "--as-sent")
    assert len(rows) == 3
    for row, request, reply in zip(rows, requests, REPLIES, strict=False):
        sent = [
            [{"text": m["content"]}] if isinstance(m["content"], str) else m["content"]
            for m in request["messages"]
        ]
        wrote = [{"text": reply["choices"][0]["message"]["content"]}]
        assert [[p["text"] for p in m["content"]] for m in row["messages"]] == [
            [p.get("text") for p in m] for m in (*sent, wrote)
        ]
        assert [each.tobytes() for each in row["images"]] == [each.tobytes() for each in pictures(request)]
        assert (row["prompt_token_ids"], row["completion_token_ids"], row["logprobs"]) == (
            [5, 6],
            [7],
            [-0.5],
        )
        assert json.loads(row["request"])["top_p"] == 0.9
    assert [bool(error) for error in rows["error"]] == [False, True, False]


def test_grounding_works_on_a_run_that_saw_only_screenshots(played):
    (row,) = exported(played[0], "run", kind="grounding")
    assert row["instruction"] == 'Click the link "Settings"'
    assert row["bbox"][0] < row["point"][0] < row["bbox"][2]


@pytest.mark.parametrize(("profile", "agent"), [("ui-tars", "reference-pixels"), ("json", "reference")])
def test_a_rendered_reference_is_what_a_model_would_be_sent_and_solves_the_task(profile, agent, tmp_path):
    task = ("--task-filter", "mail-new-label")
    options = ("--system-prompt", "Be brief.", "--keep-screens", 2)
    run("run", "--agent", agent, *task, "--out", tmp_path / "demo")
    rows = exported(tmp_path, "demo", "--profile", profile, *options)
    provider = providers.Provider()
    provider.replies = [chat(row["messages"][-1]["content"][0]["text"]) for row in rows]
    flags = ("--model", "mine", "--base-url", provider.origin, "--tool", profile, *options, *task)
    assert cuakit_json("run", "--agent", "model", *flags, "--out", tmp_path / "run")["passed"] == 1
    provider.close()
    for row, request in zip(rows, provider.requests, strict=True):
        sent = [
            [{"text": m["content"]}] if isinstance(m["content"], str) else m["content"]
            for m in request["messages"]
        ]
        assert [[p["text"] for p in m["content"]] for m in row["messages"][:-1]] == [
            [p.get("text") for p in m] for m in sent
        ]
        assert [each.size for each in row["images"]] == [each.size for each in pictures(request)]


def test_a_profile_can_come_from_a_file(tmp_path):
    (tmp_path / "mine.py").write_text(
        "import cuakit\n"
        "MINE = cuakit.Profile(name='mine', prompt='Say stop.', parse=lambda text, seen: [{'action': 'done', 'text': text}])\n"
    )
    provider = providers.Provider()
    provider.replies = [chat("stop")]
    flags = ("run", "--agent", "model", "--model", "m", "--base-url", provider.origin, "--task-filter", TASK)
    run(*flags, "--tool", "mine.py:MINE", "--out", "run", cwd=tmp_path)
    assert "has no cuakit.Profile" in run(*flags, "--tool", "mine.py:OTHER", cwd=tmp_path, status=2).stderr
    provider.close()
    assert lines(tmp_path / "run/results.jsonl")[0]["answer"] == "stop"
    assert provider.requests[0]["messages"][0]["content"].startswith("Say stop.")
