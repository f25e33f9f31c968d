"""Looks change how the built-in apps are drawn, and nothing else."""

import asyncio
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cuakit
from cuakit.agents.reference import Reference
from cuakit.apps.builtin import WEB_APPS
from cuakit.apps.looks import in_look
from cuakit.apps.looks.colors import Color
from cuakit.apps.looks.layouts import LAYOUTS
from cuakit.apps.looks.look import Look
from cuakit.apps.web.rendering import bundle
from cuakit.compile.sources import all_sources, as_dataset
from cuakit.dataset.datasets import builtin_root
from cuakit.episode.settings import settings_from
from cuakit.testing.plays import grade_after
from tests.support.bundles import bundle as notes_task
from tests.support.legibility import contrasts, faded
from tests.support.sampling import sample

APPS = {app.name: app for app in WEB_APPS}
COLORS = st.binary(min_size=3, max_size=3).map(lambda rgb: Color.parse(f"#{rgb.hex()}"))


def ratio(one, other):
    low, high = sorted(color.luminance + 0.05 for color in (one, other))
    return high / low


@given(COLORS, COLORS, st.floats(0, 360))
def test_colours_keep_their_contrast(text, ground, degrees):
    assert ratio(text.turned(degrees), ground) == pytest.approx(ratio(text, ground), rel=0.02)
    white = Color.parse("white")
    assert ratio(text.for_dark(), white.for_dark()) > min(ratio(text, white) * 0.98, 12)
    # Nothing is lighter than white, so the colours nearest to black come closer to the others.
    assert ratio(text.for_dark(), ground.for_dark()) > ratio(text, ground) * 0.55
    assert Color.parse(str(text)) == text


def test_no_two_of_the_first_thousand_looks_are_the_same():
    assert len({Look.numbered(number) for number in range(1, 1001)}) == 1000


@pytest.mark.parametrize("name", APPS)
def test_a_look_changes_the_stylesheet_alone_and_knows_the_apps_markup(name):
    css = str(bundle(APPS[name].load_site(), ".css"))
    page = f"<style>{css}</style><p>#fff 14px</p>".encode()
    pages = [in_look(page, name, look) for look in (1, 2)]
    assert len({page, *pages}) == 3
    assert all(each.endswith(b"</style><p>#fff 14px</p>") for each in pages)
    layout = LAYOUTS[name]
    assert [
        each for each in re.findall(r"\.[\w-]+", f"{layout.columns} {layout.light}") if each not in css
    ] == []
    assert layout.has_theme == ("color-scheme" in css or ".app.dark" in css)


@pytest.mark.parametrize("look", [-1, 1.5, "2", True, None])
def test_a_look_is_a_whole_number(look):
    with pytest.raises(cuakit.InputError, match="look must be a whole number"):
        settings_from(look=look)


def test_only_the_plan_of_a_run_with_a_look_names_one():
    assert "look" not in settings_from().describe()
    assert settings_from(look=3).describe()["look"] == 3


def test_a_page_that_has_no_looks_is_recorded_in_look_0(make_env, site):
    site.pages["/"] = "<p>Hello"
    env = make_env(notes_task("page"), look=4)
    env.reset("page")
    assert env.grade().look == 0


def test_look_0_is_the_usual_one_and_looks_do_not_leak_between_episodes():
    def screen(env):
        return env.reset("mail-new-label").screenshot

    with cuakit.Env() as usual, cuakit.Env(look=0) as zero, cuakit.Env(look=1) as one:
        assert screen(usual) == screen(zero) != screen(one) == screen(one)
        assert screen(zero) == screen(usual)
        assert (zero.grade().look, one.grade().look) == (0, 1)


@pytest.mark.slow
@pytest.mark.parametrize("name", sample(APPS, 3, "looks"))
def test_text_stays_legible_and_the_reference_passes_by_pixels_to_the_same_state(name):
    built = min(
        (each.build() for each in all_sources(builtin_root() / "tasks" / name)),
        key=lambda b: len(b.reference),
    )
    look = 1 + 2 * (list(APPS).index(name) % 6)  # the dark ones, in which most can go wrong

    async def play(env):
        seen = await env.reset(built.bundle.id)
        screens = [await contrasts(env)]
        await env.step(Reference(built.task.reference).next_action(seen))
        screens.append(await contrasts(env))
        await env.reset(built.bundle.id)
        reward = (await grade_after(env, built.task.reference, pixels=True)).reward
        return screens, reward, (await env.state())["current_state"]

    async def both():
        dataset = as_dataset("looks", [built])
        async with cuakit.AsyncEnv(dataset) as usual, cuakit.AsyncEnv(dataset, look=look) as other:
            return await play(usual), await play(other)

    (before, _, state), (after, reward, state_in_look) = asyncio.run(both())
    assert len(before[0].keys() & after[0].keys()) >= 5
    assert [faded(*pair) for pair in zip(before, after, strict=True)] == [{}, {}]
    assert (reward, state_in_look) == (1, state)
