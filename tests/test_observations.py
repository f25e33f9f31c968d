"""Short outlines, JPEG screenshots, and what the rollouts of a group share."""

import io
import json
import re

import pytest
from PIL import Image

import cuakit
from benchmarks import soak
from cuakit.agents.reference import Reference
from cuakit.agents.targets import find
from cuakit.compile.listing import unsupported_tasks
from cuakit.compile.loading import open_dataset
from cuakit.dataset import cache
from cuakit.dataset.archive import Archive, pack
from cuakit.surfaces.browser.tab import Tab
from tests.support.bundles import bundle
from tests.support.sampling import sample

pytestmark = pytest.mark.usefixtures("_warm_runtime")
TASK = "mail-new-label"
LONG = "".join(f"<p>Load {n} of the depot. <button>Open {n}</button></p>" for n in range(1500))
ON_SCREEN = """<script>onclick = () => document.title = JSON.stringify([...document.querySelectorAll("p")].flatMap((p, n) =>
  p.getBoundingClientRect().bottom > 0 && p.getBoundingClientRect().top < innerHeight ? [n] : []))</script>"""


@pytest.mark.parametrize("scrolled", [0, 20_000, 10**6])
def test_a_long_outline_keeps_all_that_is_on_the_screen(show, scrolled):
    page = show(
        f"{LONG}<div style='position:fixed;top:0;right:0'>Pinned note</div>{ON_SCREEN}", dom_limit=12_000
    )
    page.act("scroll", dy=scrolled)
    seen = page.act("click", x=900, y=400).seen
    shown = json.loads(seen.tabs[0].title)
    assert 11_000 < len(seen.dom) <= 12_000
    assert len(shown) > 10
    assert [n for n in shown if f"Load {n} of" not in seen.dom or f'"Open {n}"' not in seen.dom] == []
    assert "Pinned note" in seen.dom
    assert "off the screen" in seen.dom
    assert len(seen.elements) == 1500


def test_the_screen_outweighs_the_limit_and_only_our_pages_have_one_by_default(show):
    assert '"Open 12"' in show(LONG, dom_limit=10).seen.dom
    assert '"Open 1499"' in show(LONG).seen.dom
    with cuakit.Env(observe="dom") as usual, cuakit.Env(observe="dom", dom_limit=0) as whole:
        assert len(usual.reset(TASK).dom) <= 12_000 < len(whole.reset(TASK).dom)


def test_rows_are_named_and_empty_cells_are_summed_up():
    with cuakit.Env(observe="dom", dom_limit=0) as env:
        mail, calendar = env.reset(TASK), env.reset(next(t for t in env.tasks if t.row["app"] == "calendar"))
    assert (
        len(re.findall(r'\] row "\w', mail.dom))
        == sum(element.role == "row" for element in mail.elements)
        > 5
    )
    assert calendar.dom.count("gridcell") < 30
    assert "46 more empty cells" in calendar.dom


def test_jpeg_is_shown_stored_and_reported(tmp_path):
    with cuakit.Env(image_format="jpeg", record=tmp_path) as env:
        seen = [env.reset(TASK), env.step({"action": "new_tab"})]
        seen.append(env.step({"action": "zoom", "x": 0, "y": 0, "to_x": 320, "to_y": 200}))
    pictures = [Image.open(io.BytesIO(each.screenshot)) for each in seen]
    assert [(picture.format, picture.size) for picture in pictures] == [("JPEG", (1280, 800))] * 3
    [trajectory] = tmp_path.glob("episodes/*/*/trajectory.json")
    assert [path.suffix for path in trajectory.parent.glob("images/*")] == [".jpg"] * 3
    assert "image/png" not in trajectory.read_text()
    with pytest.raises(cuakit.InputError, match="png or jpeg"):
        cuakit.Env(image_format="gif")


@pytest.mark.parametrize("task", sample(soak.DATASET.tasks, 2, "shared"), ids=lambda task: task.id)
def test_a_group_sees_byte_for_byte_what_lone_episodes_do(monkeypatch, task):
    def view(seen):
        return seen.screenshot, seen.dom, seen.elements, seen.tabs[0].title

    with cuakit.Env() as env:
        alone, actions, agent = [env.reset(task)], [], Reference(soak.solution(task).steps)
        while (action := agent.next_action(alone[-1]))["action"] != "done":
            actions.append(action)
            alone.append(env.step(action))
        taken, screenshot = [], Tab.screenshot
        monkeypatch.setattr(
            Tab, "screenshot", lambda *given, **named: taken.append(1) or screenshot(*given, **named)
        )
        group = env.reset_group(task, 3)
        together = [group.observations, *(group.step([action] * 3) for action in actions)]
        assert [
            [view(seen) == view(one) for seen in all_] for one, all_ in zip(alone, together, strict=True)
        ] == [[True] * 3] * len(alone)
        assert len({seen.url for seen in together[0]}) == 3
        assert len(taken) < 2 * len(alone)


def test_rollouts_that_part_ways_share_nothing_more():
    with cuakit.Env() as env:
        group = env.reset_group(TASK, 2)
        x, y = find({"role": "link", "name": ["Sent"]}, group.observations[0].elements).point
        hovering, idle = group.step([{"action": "hover", "x": x, "y": y}, {"action": "screenshot"}])
        assert (hovering.dom == idle.dom, hovering.screenshot == idle.screenshot) == (True, False)


def test_a_rollout_whose_page_loads_otherwise_than_it_was_shown_gets_no_reward(monkeypatch):
    loads, settle = [], Tab.settle

    async def spoil_the_second(tab, *given, **named):
        if tab not in loads:
            loads.append(tab)
            await tab.page.evaluate(f"document.getElementById('root').style.opacity = {1 / len(loads)}")
        return await settle(tab, *given, **named)

    monkeypatch.setattr(Tab, "settle", spoil_the_second)
    with cuakit.Env(observe="screenshot") as env:
        results = env.reset_group(TASK, 2).grade()
    assert [(result.reward, result.failure and result.failure.kind) for result in results] == [
        (0, None),
        (None, "state_lost"),
    ]


def test_a_kept_archive_is_never_stale_or_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "LARGE", 0)
    monkeypatch.setenv("CUAKIT_HOME", str(tmp_path))
    path = tmp_path / "tasks.tar.zst"

    def read():
        return Archive(path, cache.entry_for(path)).folder("a")

    for number in range(cache.MOST_KEPT + 2):
        path.write_bytes(pack({"a/text": b"version %d" % number}, ".zst"))
        assert read() == read() == {"text": b"version %d" % number}
    assert len(list((tmp_path / "datasets").iterdir())) == cache.MOST_KEPT
    kept = cache.entry_for(path) / "members.tar"
    kept.write_bytes(kept.read_bytes().replace(b"version", b"damaged"))
    assert read() == {"text": b"version %d" % number}


def test_kept_reasons_follow_what_is_installed_and_deployed(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "LARGE", 0)
    (tmp_path / "data").mkdir()
    (tmp_path / "all.tar.zst").write_bytes(
        pack({f"t/{name}": data for name, data in bundle("t", key="REDDIT").files.items()}, ".zst")
    )
    row = {"id": "t", "instruction": "Do it.", "archive_path": "all.tar.zst", "archive_member": "t"}
    (tmp_path / "data/test.jsonl").write_text(json.dumps(row))

    def listed(deployments):
        dataset = open_dataset(tmp_path)
        return list(unsupported_tasks(dataset, dataset.tasks, deployments, judged=False)), bool(
            dataset._archives
        )

    assert [listed({}), listed({}), listed({"REDDIT": "http://127.0.0.1:9"})] == [
        (["t"], True),
        (["t"], False),
        ([], True),
    ]
