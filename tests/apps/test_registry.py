"""Apps from other packages: broken ones are reported, and a real program is served by its own code."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cuakit.apps import registry
from cuakit.remote.image import DOCKERFILE, ImageSpec
from tests.support.commands import cuakit, cuakit_json, lines
from tests.support.containers import engine  # noqa: F401

BELL = Path(__file__).with_name("bell")
RUN_BELL = ("run", "--dataset", BELL / "tasks", "--agent", "reference")
BROKEN = {
    "absent": (None, "No module named 'absent'"),
    "raises": ("\nraise RuntimeError('no licence')", "raises.py, line 2: RuntimeError: no licence"),
    "exits": ("raise SystemExit(4)", "SystemExit: 4"),
    "wrong": ("APP = {}", "it is a dict, and must be a cuakit.apps.AppSpec"),
    "twin": (
        "from cuakit.apps import *\nAPP = web_app('gmail', 'twin')",
        "the app mail already has its name",
    ),
    "upper": ("from cuakit.apps import *\nAPP = web_app('Upper', 'upper')", "lower-case words"),
}


def offer(folder, name, *metadata):
    """Write what pip writes for a package with one app."""
    info = folder / f"{name}-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(
        "\n".join(("Metadata-Version: 2.1", f"Name: {name}", "Version: 1", *metadata))
    )
    (info / "entry_points.txt").write_text(f"[cuakit.apps]\n{name} = {name}:APP\n")


@pytest.fixture
def packages(tmp_path):
    """The variables of a Python that has the bell and the broken packages, and no program installed."""
    folder = tmp_path / "site"
    shutil.copytree(BELL / "bell", folder / "bell")
    offer(folder, "bell", "Requires-Dist: cua-bench-kit>=0.2", "Requires-Dist: iniconfig")
    for name, (code, _) in BROKEN.items():
        offer(folder, name)
        if code:
            (folder / f"{name}.py").write_text(code)
    return {"PYTHONPATH": str(folder), "CUAKIT_PROGRAMS": str(tmp_path / "programs"), "CUAKIT_ERP_HOME": ""}


def test_broken_packages_are_reported_and_stop_nothing(packages, tmp_path):
    doctor = cuakit_json("doctor", env=packages)
    reports = [check["detail"] for check in doctor["checks"] if check["name"] == "app package"]
    assert len(reports) == len(BROKEN)
    for report, (name, (_, reason)) in zip(reports, sorted(BROKEN.items()), strict=True):
        assert reason in report
        assert report.endswith(f"mend or uninstall {name}")
    assert (
        "no licence"
        in cuakit("new-task", "a", "--app", "raises", status=2, env=packages, cwd=tmp_path).stderr
    )
    cuakit("new-task", "mine", "--app", "mail", env=packages, cwd=tmp_path)
    assert cuakit_json("build", env=packages, cwd=tmp_path)["tasks"] == 1


def test_a_second_program_is_installed_and_served_as_itself(packages, tmp_path):
    cuakit(*RUN_BELL, "--out", tmp_path / "before", status=3, env=packages)
    (result,) = lines(tmp_path / "before/results.jsonl")
    assert result["failure"]["message"] == "the bell is not installed: run `cuakit install bell`"
    assert cuakit_json("install", "bell", env=packages)["path"] == str(tmp_path / "programs/bell")
    cuakit(*RUN_BELL, "--out", tmp_path / "after", env=packages)
    (result,) = lines(tmp_path / "after/results.jsonl")
    assert (result["reward"], [(app["name"], app["served_by"]) for app in result["apps"]]) == (
        1,
        [("bell", "program")],
    )
    assert [path.name for path in (tmp_path / "programs").iterdir()] == ["bell"]
    assert "runs only inside episodes" in cuakit("apps", "bell", status=2, env=packages).stderr
    refusal = cuakit("new-task", "a", "--app", "bell", status=2, env=packages, cwd=tmp_path).stderr
    assert "there is no task of bell to start from" in refusal


@pytest.mark.slow
@pytest.mark.timeout(1500)
def test_the_image_installs_a_second_program_and_its_libraries(engine, packages, tmp_path):  # noqa: F811
    with (tmp_path / "site/bell/app.py").open("a") as code:
        code.write("import iniconfig\n")  # the image has it only if it installs the package's requirements
    assert cuakit_json(*RUN_BELL, "--on", "docker", env=packages, cwd=tmp_path)["passed"] == 1


def test_compiled_code_is_not_copied_into_an_image(packages, tmp_path):
    (tmp_path / "site/bell/fast.so").touch()
    export = ("export", "harbor", "--dataset", BELL / "tasks", "--out", tmp_path / "out")
    assert "has compiled code (bell/fast.so)" in cuakit(*export, status=2, env=packages).stderr


def test_a_build_by_hand_has_what_the_built_in_installers_need():
    def packages_in(image_spec):
        return re.search('ARG BUILD_PACKAGES="(.*)"', image_spec.files[DOCKERFILE].decode())[1]

    programs = tuple(app.name for app in registry.programs() if not registry.entry_point(app))
    assert packages_in(ImageSpec(with_dataset=False)) == packages_in(ImageSpec(programs, with_dataset=False))


def test_declaring_an_app_imports_no_library():
    code = "import cuakit.apps, json, sys; before = list(sys.modules); cuakit.apps.App; print(json.dumps(before))"
    loaded = json.loads(subprocess.check_output([sys.executable, "-c", code]))
    assert {"aiohttp", "flask", "jinja2", "playwright", "werkzeug"} & set(loaded) == set()
