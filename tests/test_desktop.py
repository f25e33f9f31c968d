"""The desktop, with real LibreOffice: original bundles, the promises about scores, and the kit's other interfaces."""

import asyncio
import contextlib
import io
import json
import os
import re
import signal
import subprocess
import sys
import zipfile
from pathlib import Path
from random import Random

import psutil
import pytest
from PIL import Image

import cuakit
from benchmarks import desktop as benchmark
from cuakit.agents.targets import find
from cuakit.core.keys import NAMES
from cuakit.dataset.datasets import InMemory, builtin_root
from tests.support import sampling
from tests.support.bundles import write
from tests.support.commands import alive, cuakit_json, eventually, lines
from tests.support.commands import cuakit as command
from tests.support.desktop import (
    LAUNCH,
    POSTCONFIG,
    PRESS_SAVE,
    READ_A1,
    SETUP,
    SHEET,
    WRITE_SHEET,
    desktop_bundle,
    download,
    needs_desktop,
    started,
    step,
)
from tests.support.random_policy import cpu_hog

pytestmark = [needs_desktop, pytest.mark.slow, pytest.mark.timeout(7200 if sampling.EVERYTHING else 600)]
DONE = {"action": "type", "text": "done\n"}
SCRIPTS = 'done é ß Привет 你好 مرحبا 😀 <>|~ "it\'s" -- (c) teh αβγδεζηθικλμνξοπρστυφχψω'


@contextlib.contextmanager
def playing(bundle, observe="screenshot", **options):
    with cuakit.Env(InMemory("tests", [bundle], {}), observe=observe, **options) as env:
        with contextlib.suppress(cuakit.EnvironmentFailure):
            env.reset(bundle.id)
        yield env


def key(keys):
    return {"action": "key", "keys": keys}


def ref(seen, role, name):
    return find({"role": role, "name": [name]}, seen.elements).ref


def ending(result):
    return result.reward, result.failure and result.failure.kind


def test_any_script_is_typed_and_the_save_lands_with_a_menu_or_dialog_open():
    with playing(desktop_bundle("t")) as env:
        assert env.observation.tabs[0].title == "stock.xlsx - LibreOffice Calc"
        assert env.grade().reward == 0
        env.step(
            [{"action": "type", "text": SCRIPTS + "\n"}, key("alt+f"), {"action": "hover", "x": 0, "y": 799}]
        )
        result = env.grade()
        assert (result.reward, result.checkpoints[0].name) == (1, SCRIPTS)
        env.step([key("ctrl+home"), {"action": "type", "text": "undone\n"}, key("ctrl+1")])
        assert env.grade().reward == 0
        half_typed = [
            key("ctrl+home"),
            {"action": "type", "text": "done again"},
            {"action": "key_down", "keys": "shift"},
        ]
        env.step(half_typed)
        assert env.grade().checkpoints[0].name == "done again"
        states = env.state()
        assert states["initial_state"]["files"][SHEET] != states["current_state"]["files"][SHEET]


def test_refs_marks_zoom_and_formats_at_another_size():
    with playing(desktop_bundle("t"), "screenshot,dom,marks", viewport="1000x700", scale=1.5) as env:
        seen = env.observation
        assert Image.open(io.BytesIO(seen.screenshot)).size == seen.size == (1500, 1050)
        assert 'A2 "Bolts"' in seen.dom
        seen = env.step({"action": "type", "ref": ref(seen, "cell", "C3"), "text": "=B2*2\n", "clear": True})
        assert 'C3 "24"' in seen.dom
        x, y = find({"role": "cell", "name": ["A1"]}, seen.elements).point
        env.step(
            f"pyautogui.click({x}, {y})\npyautogui.write('done')\npyautogui.press('enter')",
            format="pyautogui",
        )
        seen = env.step(key("ctrl+1"))
        seen = env.step(
            {"action": "select", "ref": ref(seen, "button", "Language"), "option": "Afrikaans (Namibia)"}
        )
        assert seen.error is None
        seen = env.step({"action": "dialog", "accept": False})
        assert "Format Cells" not in seen.dom
        assert "stale" in env.step({"action": "click", "ref": "e99999"}).error
        assert "for web pages" in env.step({"action": "back"}).error
        zoomed = env.step({"action": "zoom", "x": 0, "y": 0, "to_x": 300, "to_y": 90})
        assert Image.open(io.BytesIO(zoomed.screenshot)).size == (1500, 450)
        assert [tab.active for tab in env.step(key("ctrl+n")).tabs] == [False, True]
        assert env.grade().reward == 1  # the new window has no file, so the task's own is saved


def test_an_agent_that_does_not_save_or_quits_gets_its_score():
    with playing(desktop_bundle("t", reward=READ_A1)) as env:
        env.step(DONE)
        assert ending(env.grade()) == (0, None)
        seen = env.step([key("ctrl+s"), key("ctrl+q")])
        assert (seen.tabs, started("soffice.bin")) == ([], [])
        assert ending(env.grade()) == (1, None)
    with playing(desktop_bundle("t")) as env:
        env.step(key("ctrl+q"))
        assert ending(env.grade()) == (0, None)


def seed_document():
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.text",
        "META-INF/manifest.xml": '<m:manifest xmlns:m="urn:oasis:names:tc:opendocument:xmlns:manifest:1.0"><m:file-entry m:full-path="/" m:media-type="application/vnd.oasis.opendocument.text"/><m:file-entry m:full-path="content.xml" m:media-type="text/xml"/></m:manifest>',
        "content.xml": '<o:document-content xmlns:o="urn:oasis:names:tc:opendocument:xmlns:office:1.0"><o:body><o:text/></o:body></o:document-content>',
    }
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()


def test_a_seed_document_with_open_and_postconfig():
    path = "/home/user/Desktop/a note.odt"
    reward = (
        f"import zipfile\nprint('REWARD:', int(b'done' in zipfile.ZipFile({path!r}).read('content.xml')))"
    )
    config = [download("seed.odt", path), step("open", path=path), step("sleep", seconds=1)]
    files = {"seed.odt": seed_document()}
    with playing(desktop_bundle("t", None, reward, files=files, config=config, postconfig=POSTCONFIG)) as env:
        env.step([DONE, key("alt+e")])
        assert ending(env.grade()) == (1, None)


def test_a_shell_setup_with_launch_has_its_own_clock_and_hides_the_scripts(site):
    spy = f"""
        python3 - <<'END'\n{WRITE_SHEET}\nEND
        python3 -c 'import urllib.request as u; u.urlopen("{site.origin}")' || echo offline > /tmp/network
        (while sleep 0.1; do grep -rlsa "SEC""RET" /home /tmp /run/cuakit /task /proc/[0-9]*/cmdline >> /tmp/found; done) &
        # SECRET
    """.replace("\n        ", "\n").replace("while sleep 0.1", "sleep 0.2; while sleep 0.2")
    reward = f"""{PRESS_SAVE}
import datetime, openpyxl  # SECRET
time.sleep(0.29); time.sleep(0.29)
day = openpyxl.load_workbook("{SHEET}", data_only=True).active["A1"].value.date()
print("PASS:", day, datetime.date.today(), open("/tmp/network").read().strip(), repr(open("/tmp/found").read()))
print("REWARD: 1")"""
    config = [
        download("initial_setup.sh"),
        step("execute", command=["bash", "/home/user/initial_setup.sh"]),
        step("launch", command=["localc", SHEET]),
    ]
    bundle = desktop_bundle(
        "t", None, reward, files={"initial_setup.sh": spy}, config=config, now="2019-05-04T12:00:00Z"
    )
    with playing(bundle) as env:
        env.step({"action": "type", "text": "=TODAY()\n"})
        assert env.grade().checkpoints[0].name == "2019-05-04 2019-05-04 offline ''"


@pytest.mark.parametrize(
    ("setup", "kind"),
    [
        (LAUNCH.format(command=["libreoffice", "--calc", "/home/user/gone.xlsx"]), "program_not_started"),
        (LAUNCH.format(command=["libreoffice", "--no-such-flag"]), "program_not_started"),
        ("import subprocess\nname = 'co' + 'de'\nsubprocess.run([name])", "needs_desktop"),
        ("import subprocess\nsubprocess.Popen(['inkscape'])", "needs_desktop"),
        ("open('missing')", "setup_crashed"),
    ],
)
def test_a_program_that_never_starts_gives_no_reward(setup, kind):
    with playing(desktop_bundle("t", setup.replace("sleep(2)", "sleep(0.3)"))) as env:
        assert ending(env.grade()) == (None, kind)


@pytest.mark.parametrize(
    ("name", "how", "kind"),
    [
        ("soffice.bin", signal.SIGSEGV, "program_crashed"),
        ("soffice.bin", signal.SIGSTOP, "program_hung"),
        ("Xvfb", signal.SIGKILL, "desktop_died"),
    ],
)
def test_a_program_that_breaks_gives_no_reward(name, how, kind):
    with playing(desktop_bundle("t"), page_timeout=4) as env:
        env.step(DONE)
        min(started(name), key=psutil.Process.create_time).send_signal(how)
        assert ending(env.grade()) == (None, kind)


@pytest.mark.parametrize(
    ("before_grading", "expected"),
    [
        ("tail -f /dev/null", (None, "save_lost")),
        ("no-such-converter stock.xlsx", (None, "needs_desktop")),
        ("pki''ll -SEGV soffice.bin; sleep 2", (None, "program_crashed")),
        ("pkill -KILL soffice.bin; cat not-made-by-the-agent", (0, None)),
    ],
)
def test_a_step_before_grading_that_breaks_gives_no_reward(before_grading, expected):
    bundle = desktop_bundle("t", reward=READ_A1, postconfig=[step("execute", command=before_grading)])
    with playing(bundle, script_timeout=8) as env:
        assert ending(env.grade()) == expected


def test_a_save_that_cannot_land_gives_no_reward():
    with playing(desktop_bundle("t")) as env:
        env.step(DONE)
        [office] = started("soffice.bin")
        filler = f"/proc/{office.pid}/root/home/user/filler"
        with Path(filler).open("wb", buffering=0) as file, contextlib.suppress(OSError):
            while True:
                file.write(bytes(2**22))
        assert ending(env.grade()) == (None, "save_lost")


def test_a_library_that_a_reward_lacks_gives_no_reward_unless_it_has_another():
    reward = """
        try:
            import no_such_parser
        except ImportError:
            import json
        try:
            if open("/tmp/task_answer.json"):
                import no_such_library
        except Exception:
            pass
        print("REWARD: 0.0")
    """
    with playing(desktop_bundle("t", reward=reward)) as env:
        assert ending(env.grade()) == (0, None)
        assert ending(env.grade(answer="so")) == (None, "reward_lacks_library")


def test_nothing_outlives_a_killed_kit(tmp_path):
    write(tmp_path / "bundles", desktop_bundle("t"))
    program = "import cuakit, sys\nenv = cuakit.Env(sys.argv[1])\nenv.reset('t')\nprint(flush=True)\ninput()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program, tmp_path / "bundles"], **pipes) as kit:
        kit.stdout.readline()
        assert started("soffice.bin", kit.pid)
        children = psutil.Process(kit.pid).children(recursive=True)
        kit.kill()
    eventually(lambda: not any(map(alive, children)))


def test_a_harness_has_the_display_and_the_run_is_regraded_reported_and_exported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "bundles", desktop_bundle("t"))
    write(
        tmp_path / "stricter", desktop_bundle("t", reward=READ_A1.replace('startswith("done")', "isupper()"))
    )
    harness = "xdotool type done && xdotool key Return"
    ran = cuakit_json(
        "run", "--dataset", "bundles", "--agent", "command", "--command", harness, "--out", "run"
    )
    assert ran["passed"] == 1
    command("regrade", "run", "--out", "same")
    command("regrade", "run", "--dataset", "stricter", "--out", "other")
    rewards = [
        json.loads((tmp_path / run / "results.jsonl").read_text())["reward"] for run in ("same", "other")
    ]
    assert rewards == [1, 0]
    command("report", "run")
    try:
        episode = cuakit_json("setup", "t", "--dataset", "bundles", "--display")
        subprocess.run(harness, shell=True, check=True, env=os.environ | {"DISPLAY": episode["display"]})
        assert cuakit_json("grade", episode["episode"])["reward"] == 1
    finally:
        command("stop")


def test_validate_flags_a_reward_that_a_bare_save_changes_or_defeats(tmp_path):
    deck = "/home/user/deck.pptx"
    slides = f"import pptx\nd = pptx.Presentation()\nd.slides.add_slide(d.slide_layouts[0]).shapes.title.text = 'TITLE'\nd.save('{deck}')"
    by_name = f"import pptx\nprint('REWARD:', int(any('Title' in s.name and s.text == 'B' for s in pptx.Presentation('{deck}').slides[0].shapes)))"
    cached = f"import openpyxl\nprint('REWARD:', int(openpyxl.load_workbook('{SHEET}', data_only=True).active['B2'].value == 2))"
    golden = {"golden_patch.py": slides.replace("TITLE", "B")}
    write(
        tmp_path / "bundles",
        desktop_bundle("named", slides + LAUNCH.format(command=["soffice", deck]), by_name, files=golden),
        desktop_bundle("cached", SETUP.replace("12", '"=1+1"'), cached),
    )
    command("validate", "--dataset", tmp_path / "bundles", "--out", tmp_path / "out", status=1)
    receipts = map(json.loads, (tmp_path / "out/receipts.jsonl").read_text().splitlines())
    assert {receipt["task_id"]: receipt["problems"] for receipt in receipts} == {
        "cached": ["a bare open and save changes its score from 0 to 1"],
        "named": [
            "its reward seeks the name 'Title', which a bare open and save removes",
            "what golden_patch.py writes gets 0 after a bare open and save",
        ],
    }


def test_a_slide_is_dragged_straight_down():
    with cuakit.Env(config="desktop") as env:

        def slides(seen):
            return [element for element in seen.elements if element.role == "shape" and element.box.x < 50]

        _, second, third, fourth, *_ = slides(env.reset("desktop-impress-follow-agenda"))
        x, y = second.point
        seen = env.step(
            {"action": "drag", "x": x, "y": y, "to_x": x, "to_y": fourth.box.y + fourth.box.height + 8}
        )
        assert [slide.name for slide in slides(seen)[1:4]] == [third.name, fourth.name, second.name]


def test_no_repaint_comes_after_a_step_even_under_load():
    async def late_changes():
        async with benchmark.new_env("dom") as env:
            play = await benchmark.record(env, benchmark.DATASET.task("desktop-calc-mileage-claims"))
        with cpu_hog():
            return await benchmark.repaints([play])

    assert asyncio.run(late_changes()) == []


def test_a_sample_of_our_tasks_is_proven_as_their_receipts_say(tmp_path):
    receipts = {
        receipt["task_id"]: receipt for receipt in lines(builtin_root() / "validation/desktop/receipts.jsonl")
    }
    by_program = [
        [name for name in receipts if receipts[name]["split"] == split]
        for split in ("calc", "writer", "impress")
    ]
    easy = [task.id for task in cuakit.tasks(config="desktop") if task.row["difficulty"] == "easy"]
    wholly = list(receipts) if sampling.EVERYTHING else easy
    quickly = [name for names in by_program for name in sampling.sample(names, 1, "desktop")]
    proofs = [(["--quick"], quickly), ([], sampling.sample(wholly, 1, "whole"))]
    for flags, names in proofs if sampling.EVERYTHING else [proofs["desktop" in sampling.WHOLLY_PROVEN]]:
        chosen = (f"--task-filter={name}" for name in names)
        command("validate", "--config", "desktop", *flags, *chosen, "--out", tmp_path)
        found = {
            r["task_id"]: (r["proven"], r["evidence"]["reference"])
            for r in lines(tmp_path / "receipts.jsonl")
        }
        assert found == {name: (True, receipts[name]["evidence"]["reference"]) for name in names}


def test_the_save_lands_while_the_focus_is_in_the_sidebar():
    with cuakit.Env(config="desktop") as env:
        first = env.reset("desktop-writer-page-setup")
        seen = env.step({"action": "click", "ref": ref(first, "button", "Page")})
        seen = env.step(
            [
                {"action": "click", "ref": re.search(r"Orientation:\s+\[(e\d+)", seen.dom)[1]},
                key("down"),
                key("enter"),
            ]
        )
        result = env.grade()
        assert (result.failure, result.checkpoints[0].passed) == (None, True)


@pytest.mark.parametrize("program", sampling.sample(["calc", "writer", "impress"], 1, "random"))
def test_no_random_play_turns_a_score_into_no_reward(program):
    rng = Random(f"1/{program}")
    keys = [*NAMES.values(), *"abcdefghijklmnopqrstuvwxyz0123456789"]

    def action():
        at = {"x": rng.randrange(1280), "y": rng.choice([30, 60, 100, rng.randrange(800)])}
        chord = "+".join([*rng.sample(["ctrl", "shift", "alt"], rng.randrange(3)), rng.choice(keys)])
        return rng.choice(
            [
                {
                    "action": "click",
                    **at,
                    "button": rng.choice(["left", "left", "right"]),
                    "count": rng.choice([1, 1, 2]),
                },
                {"action": "drag", **at, "to_x": rng.randrange(1280), "to_y": rng.randrange(800)},
                {"action": "scroll", **at, "dy": rng.choice([-(10**6), 360])},
                {"action": rng.choice(["key", "key", "key", "key_down"]), "keys": chord},
                {"action": "type", "text": rng.choice(["=SUM(", "x\n", "\t\x07é\r\n"])},
            ]
        )

    with cuakit.Env(config="desktop", observe="screenshot") as env:
        env.reset(next(task for task in env.tasks if task.split == program))
        for _ in range(3):
            for _ in range(12):
                env.step(action())
            assert env.grade().failure is None
