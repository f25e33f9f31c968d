"""The examples in EXECUTION.md and docs/rl.md run, and the reference pages name all that the code has."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from cuakit.apps.builtin import WEB_APPS
from cuakit.core.actions import SIGNATURES
from cuakit.core.failures import FAILURES
from cuakit.core.options import Options
from cuakit.dataset.datasets import builtin_root
from tests.support import providers
from tests.support.commands import cuakit
from tests.support.containers import use_engine

pytestmark = pytest.mark.timeout(1500)
ROOT = builtin_root()
SECTIONS = {part.partition("\n")[0]: part for part in (ROOT / "EXECUTION.md").read_text().split("\n## ")[1:]}
EXAMPLES = {
    title: blocks
    for title, text in SECTIONS.items()
    if (blocks := re.findall(r"```(python|sh)\n(.*?)```", text, re.DOTALL))
} | {"rl.md": re.findall(r"```(python)\n(.*?)```", (ROOT / "docs/rl.md").read_text(), re.DOTALL)}


@pytest.mark.parametrize("title", EXAMPLES)
def test_the_examples(title, tmp_path, monkeypatch):
    if title == "In a container":
        use_engine(monkeypatch)
    provider = providers.Provider()
    provider.replies = [providers.anthropic(), providers.chat('{"action": "done"}')]
    monkeypatch.setenv("CUAKIT_HOME", str(tmp_path / "home"))
    environment = os.environ | provider.environment | {"ANTHROPIC_API_KEY": providers.KEY}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{environment['PATH']}"
    try:
        for language, code in EXAMPLES[title]:
            if named := re.match(r"# (\w+\.py)\n", code):
                (tmp_path / named[1]).write_text(code)
                continue
            command = [sys.executable, "-c"] if language == "python" else ["bash", "-ec"]
            code = code.replace("http://127.0.0.1:8000", provider.origin)
            done = subprocess.run(
                [*command, code], cwd=tmp_path, env=environment, capture_output=True, text=True
            )
            assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stdout + done.stderr
            assert done.stdout
    finally:
        provider.close()
        cuakit("stop")


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("scores", FAILURES),
        ("agents", SIGNATURES),
        ("agents", Options.__annotations__),
        ("apps", [app.name for app in WEB_APPS]),
    ],
)
def test_reference_pages_are_complete(page, names):
    text = (ROOT / "docs" / f"{page}.md").read_text()
    assert [name for name in names if f"`{name}`" not in text] == []
