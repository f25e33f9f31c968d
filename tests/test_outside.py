"""Outside tasks at run time: the judge, hardened deployments, `--env-file`, and auditing with `validate`."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cuakit
from cuakit.authoring import click
from cuakit.dataset.bundle import Bundle
from cuakit.episode.judge import MAX_QUESTIONS, read_verdict
from tests.support import providers
from tests.support.bundles import bundle, mail_bundle, write
from tests.support.commands import cuakit as run
from tests.support.commands import cuakit_json, lines
from tests.support.driver import AppDriver
from tests.support.site import HardenedSite

pytestmark = pytest.mark.slow

SWALLOWING = """
score = 0.6
try:
    from reward_judge import *
    score += 0.4 * {call}
except Exception:
    pass
print("REWARD:", score)
"""
ASKS = SWALLOWING.format(call='call_llm_judge("Count.", "It is counted.", str(current), max_tokens=300)')
VERDICT = '{"reason": "Half of it.", "score": 0.5}'


@pytest.fixture
def provider(monkeypatch):
    provider = providers.Provider()
    for name, value in provider.environment.items():
        monkeypatch.setenv(name, value or providers.KEY * name.endswith("_API_KEY"))
    yield provider
    provider.close()


def saying(reply, text):
    """A stand-in's reply, with `text` as what the model said."""
    if isinstance(reply, dict):
        return {key: saying(value, text) for key, value in reply.items()}
    return (
        [saying(item, text) for item in reply]
        if isinstance(reply, list)
        else text
        if reply == "Said."
        else reply
    )


@pytest.mark.parametrize("vendor", ["anthropic", "openai", "google", None])
def test_each_vendor_judges_text_and_pictures(make_env, provider, vendor):
    provider.replies = [saying(getattr(providers, vendor)(), VERDICT) if vendor else providers.chat(VERDICT)]
    judge = (
        {"judge_model": f"{vendor}/m"} if vendor else {"judge_model": "m", "judge_base_url": provider.origin}
    )
    looks = SWALLOWING.format(call='call_vision_judge("Count.", "It is counted.", ["/tmp/shot.png"])')
    picture = r"open('/tmp/shot.png', 'wb').write(b'\x89PNG picture')"
    env = make_env(bundle("text", reward=ASKS), bundle("picture", reward=looks, after=picture), **judge)
    for task in ("text", "picture"):
        env.reset(task)
        assert [env.grade().reward, env.grade().reward, env.grade().judge] == [0.8, 0.8, judge["judge_model"]]
    asked, looked = map(str, provider.requests)
    assert "It is counted." in asked
    assert "{'count': 0}" in asked.replace("\\", "")
    assert "iVBORyBwaWN0dXJl" in looked


def test_the_judge_is_found_in_tmp_and_its_key_is_not(make_env, provider):
    provider.replies = [providers.chat("1")]
    reward = f"""
        import os, sys
        sys.path[0] = "/tmp"
        import reward_judge
        assert reward_judge.__file__.endswith("/tmp/reward_judge.py")
        assert {providers.KEY!r} not in str(os.environ) + open(reward_judge.__file__).read()
        print("REWARD:", reward_judge.call_llm_judge(task_instruction="a", success_criteria="b", state_excerpt=current))
    """
    env = make_env(bundle("t", reward=reward), judge_model="m", judge_base_url=provider.origin)
    env.reset("t")
    assert env.grade().outcome == "passed"


@pytest.mark.parametrize(
    ("reply", "call", "words"),
    [
        (providers.error(500, "Down.", retry_after_ms=1), 'call_llm_judge("a", "b", "c")', "HTTP 500"),
        (providers.error(401, f"Bad key {providers.KEY}"), 'call_llm_judge("a", "b", "c")', "Bad key [key]"),
        (providers.chat("It went well."), 'call_llm_judge("a", "b", "c")', "holds no score"),
        (providers.chat("1"), 'call_vision_judge("a", "b", "/tmp/none.png")', "No such file"),
        (providers.chat("1"), '__import__("reward_judge").call_audio_judge()', "call_audio_judge"),
        (
            providers.chat("0"),
            f'sum(call_llm_judge("a", "b", n) for n in range({MAX_QUESTIONS + 1}))',
            "more than",
        ),
    ],
)
def test_a_judge_that_fails_gives_no_reward(make_env, provider, reply, call, words):
    provider.replies = [reply]
    env = make_env(
        bundle("t", reward=SWALLOWING.format(call=call)), judge_model="m", judge_base_url=provider.origin
    )
    env.reset("t")
    result = env.grade()
    assert (result.outcome, result.reward, result.failure.kind) == (
        "environment_failure",
        None,
        "judge_failed",
    )
    assert words in result.failure.message


def test_a_judge_is_checked_before_anything_runs(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ANTHROPIC_API_KEY", raising=False)
    for model, advice in {"anthropic/m": "set ANTHROPIC_API_KEY", "m": "--judge-base-url"}.items():
        with pytest.raises(cuakit.InputError, match=advice):
            cuakit.Env(judge_model=model)


@given(st.text(), st.floats(0, 1).map(lambda score: round(score, 3)))
def test_the_last_score_in_a_reply_is_the_verdict(noise, score):
    assert read_verdict(f'{noise}\n{{"score": {score}}}') == score
    assert [read_verdict(text) for text in ("score: 8/10", "score: 1/5", "Score: 80", "-1", "")] == [None] * 5


@pytest.fixture
def hardened():
    site = HardenedSite()
    yield site
    site.close()


@pytest.mark.parametrize("route", ["/?sid={sid}", "{response.json()['launch_url']}"])
def test_a_hardened_deployment(make_env, hardened, route):
    variables = {"CUA_GYM_NOTES_URL": hardened.origin, "CUA_GYM_ADMIN_TOKEN": hardened.token}
    tasks = [make_env(bundle("t", route=route, sid="'fixed'"), variables=variables) for _ in range(2)]
    page, other = (AppDriver(env, "t") for env in tasks)
    page.do(click("button", "Add"))
    assert page.env.step({"action": "navigate", "url": "/go"}).error
    assert page.env.grade().reward == 0.5
    assert "Count 1" in page.env.step({"action": "navigate", "url": "/"}).dom
    assert other.env.grade().reward == 0
    assert not hardened.token_seen_from_page
    for env in tasks:
        env.close()
    assert hardened.states == {}


@pytest.mark.parametrize(("token", "words"), [("", "is hardened"), ("wrong", "refused the token")])
def test_a_hardened_deployment_names_the_variable(make_env, hardened, token, words):
    env = make_env(
        bundle("t"), variables={"CUA_GYM_NOTES_URL": hardened.origin, "CUA_GYM_ADMIN_TOKEN": token}
    )
    with pytest.raises(cuakit.EnvironmentFailure, match=f"{words}: set CUA_GYM_ADMIN_TOKEN"):
        env.reset("t")


def test_an_env_file_names_the_deployment(hardened, tmp_path):
    write(tmp_path / "bundles", bundle("t"))
    text = f'# Ours\r\nexport CUA_GYM_NOTES_URL="{hardened.origin}/"\r\n\r\nCUA_GYM_ADMIN_TOKEN={hardened.token}\r\n'
    (tmp_path / "sites.env").write_bytes(text.encode("utf-8-sig"))
    command = "run", "--dataset", "bundles", "--agent", "idle", "--env-file", "sites.env", "--out", "run"
    run(*command, cwd=tmp_path)
    [result] = lines(tmp_path / "run/results.jsonl")
    assert result["apps"] == [{"name": "notes", "served_by": "deployment", "url": hardened.origin}]
    assert not any(
        hardened.token.encode() in path.read_bytes() for path in (tmp_path / "run").rglob("*.json*")
    )
    (tmp_path / "sites.env").write_text("A=1\n\nCUA_GYM_NOTES_URL: x\n")
    assert "sites.env, line 3: write each variable" in run(*command, cwd=tmp_path, status=2).stderr


def with_golden_patch(task, state):
    patch = f"""import requests
sid = open("/tmp/task_web_sid").read()
requests.post("__CUA_GYM_GMAIL_URL__/post?sid=" + sid, json={{"action": "set_current", "state": {state!r}}})"""
    return Bundle(task.id, task.files | {"golden_patch.py": patch.encode()})


def test_validate_audits_a_dataset_and_run_skips_what_is_broken(site, tmp_path):
    site.pages["/blank"] = "<!doctype html><body></body>"
    site.pages["/adds"] = site.pages["/"] + "<script src=/more.js></script>"
    site.pages["/more.js"] = (
        "const drawn = fetch('/state?sid=' + sid).then(() => { state = {count: 2}; setTimeout(() => { state.count = 2; save() }, 50) })"
    )
    write(
        tmp_path / "bundles",
        with_golden_patch(mail_bundle("sound"), {"emails": [{"starred": True}]}),
        with_golden_patch(mail_bundle("unreachable"), {"emails": [{"starred": False}]}),
        mail_bundle("no-setup", before="raise SystemExit('no such fixture')"),
        mail_bundle("generous", reward='print("REWARD: 0.3")'),
        bundle("blank", route="/blank?sid={sid}"),
        bundle("pays-on-load", route="/adds?sid={sid}"),
        bundle(
            "pays-until-load", route="/adds?sid={sid}", reward='print("REWARD:", 0.2 * (current == initial))'
        ),
        bundle("asana", key="ASANA"),
    )
    options = {"cwd": tmp_path, "env": {"CUA_GYM_NOTES_URL": site.origin}}
    run("validate", "--dataset", "bundles", "--out", "audit", status=1, **options)
    receipts = {receipt["task_id"]: receipt for receipt in lines(tmp_path / "audit/receipts.jsonl")}
    columns = "sets_up", "renders", "idle_reward_before_load", "idle_reward", "golden_reward", "proven"
    assert {name: tuple(map(receipt.get, columns)) for name, receipt in receipts.items()} == {
        "sound": (True, True, 0, 0, 1, None),
        "unreachable": (True, True, 0, 0, 0, None),
        "no-setup": (False, False, None, None, None, None),
        "generous": (True, True, 0.3, 0.3, None, None),
        "blank": (True, False, 0, None, None, None),
        "pays-on-load": (True, True, 0, 1, None, None),
        "pays-until-load": (True, True, 0.2, 0, None, None),
        "asana": (False, False, None, None, None, None),
    }
    page = (tmp_path / "audit/KNOWN_ISSUES.md").read_text()
    assert [name for name in receipts if f"`{name}`" not in page] == ["sound"]
    assert "a check of the reward alone, scored 0" in page

    skipping = "--dataset", "bundles", "--skip-broken", "audit"
    assert (
        "Skipping 6 of 8"
        in run("run", *skipping, "--agent", "idle", "--out", "run", status=3, **options).stderr
    )
    assert sorted(result["task_id"] for result in lines(tmp_path / "run/results.jsonl")) == ["asana", "sound"]
    # A receipt does not speak of a bundle that has been mended since.
    (tmp_path / "bundles/generous/reward.py").write_bytes(mail_bundle("t").files["reward.py"])
    assert [row["id"] for row in cuakit_json("list", *skipping, **options)] == ["asana", "generous", "sound"]
