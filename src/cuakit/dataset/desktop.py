"""What a desktop task's bundle does, and what it needs, as far as that can be told without running it."""

from __future__ import annotations

import ast
import contextlib
import posixpath
import re
import shlex
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from cuakit.core.errors import InputError
from cuakit.dataset.bundle import GOLDEN_PATCH, Bundle, Copy, Execute

_NEEDS = {
    "a browser beside the desktop": "google-chrome google-chrome-stable chrome chromium chromium-browser firefox",
    "VS Code": "code vscode vs_code",
    "GIMP": "gimp",
    "VLC": "vlc cvlc",
    "Thunderbird": "thunderbird",
    "Blender": "blender",
    "a file manager": "nautilus thunar",
    "a terminal": "gnome-terminal xterm x-terminal-emulator",
    "a text editor": "gedit gnome-text-editor",
    "an image viewer": "eog",
    "root": "sudo su pkexec apt apt-get snap",
    "system services": "systemctl service",
}
# By program or `app_type`: what it is, as a message names it.
LACKING = {name: need for need, names in _NEEDS.items() for name in names.split()}
_OUR_PROGRAMS = re.compile(
    r"libreoffice|soffice|\blo(?:calc|writer|impress)\b|evince|xdg-open", re.IGNORECASE
)
_BEYOND_A_VIEWER = re.compile(
    r"\b(?:merg(?:e|ing)|split|(?:en|de)crypt|compress|ocr|watermark|redact|convert|terminal|command.line|python|script)\b",
    re.IGNORECASE,
)
_STARTS_A_COMMAND = re.compile(r"Popen|run|call|check_call|check_output|system|launch\w*")
_PREFIXES = re.compile(r"\s*(?:(?:\w+=\S*|nohup|setsid|env|exec|launch_gui)\s+)*['\"]?")
_HERE_DOCUMENT = re.compile(r"<<-?\s*(['\"]?)(\w+)\1.*?^\s*\2$", re.DOTALL | re.MULTILINE)
_CTRL_S = re.compile(
    r"""hotkey\(\W*ctrl\w*\W+s\W*[,)]|keyDown\(\W*ctrl\W[\s\S]{0,80}?press\(\W*s\W|"""
    r"""(?:hold\(\W*ctrl\W[\s\S]{0,80}?press\(\W*s\W)|xdotool[^\n]*\bkey\b[^\n]*\b(?:ctrl|control)\+s\b""",
    re.IGNORECASE,
)
_KILLS = re.compile(r"kill|terminate\(|send_signal", re.IGNORECASE)
_ABOUT_SETTINGS = re.compile(
    r"registrymodifications|\.config/libreoffice|auto.?(?:correct|input|complet)|acor_", re.IGNORECASE
)
_ASKS_LIVE_PROGRAMS = re.compile(r"\b(?:pgrep|pidof|wmctrl|xprop|psutil|import uno|getactivewindow)\b|'ps'")


@dataclass(frozen=True)
class Launch:
    """A command that is left running."""

    command: str


@dataclass(frozen=True)
class Open:
    path: str


@dataclass(frozen=True)
class Sleep:
    seconds: float


Step = Copy | Execute | Launch | Open | Sleep


def lacks(program: str) -> str:
    return f"it needs {LACKING.get(program, program)}, which the desktop does not have"


def _command(given: Mapping[str, Any]) -> str:
    command = given["command"]
    if isinstance(command, str):
        return command
    return " ".join(command) if given.get("shell") and len(command) == 1 else shlex.join(map(str, command))


def _read_step(bundle: Bundle, step: Mapping[str, Any]) -> list[Step]:
    given = {**step, **(step.get("parameters") or {})}
    match step["type"]:
        case "download" | "upload_file":
            files = given.get("files", ())
            return [
                Copy(bundle.file_at(file.get("url") or file["local_path"]), str(file["path"]))
                for file in files
            ]
        case "execute" | "command":
            return [Execute(_command(given))]
        case "launch":
            return [Launch(_command(given))]
        case "open":
            return [Open(str(given["path"]))]
        case "sleep":
            return [Sleep(max(0, float(given["seconds"])))]
        case "activate_window" | "close_window":
            flag = "-a" if step["type"] == "activate_window" else "-c"
            by_class = ["-x"] if given.get("by_class") else []
            return [Execute(shlex.join(["wmctrl", *by_class, flag, given["window_name"]]) + " || true")]
    raise InputError(f"{bundle.id}/{bundle.spec_file}: has a step of the unknown type {step['type']!r:.40}")


def _read_steps(bundle: Bundle, listed: Any) -> list[Step]:
    try:
        return [read for step in listed or () for read in _read_step(bundle, step)]
    except InputError:
        raise
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(
            f"{bundle.id}/{bundle.spec_file}: a step lacks a parameter or has a wrong one ({error})"
        ) from None


def setup_steps(bundle: Bundle) -> list[Step]:
    steps = _read_steps(bundle, bundle.spec.get("config"))
    if any(isinstance(step, Copy) for step in steps):
        return steps
    # Without a download step, the others still look for their files in the home folder.
    named = [
        name for name in bundle.files if name != bundle.reward_file and any(name in repr(s) for s in steps)
    ]
    return [*(Copy(name, f"/home/user/{name}") for name in named), *steps]


def steps_before_grading(bundle: Bundle) -> list[Step]:
    return _read_steps(bundle, bundle.spec["evaluator"].get("postconfig"))


def scripts_among(steps: list[Step]) -> list[Copy]:
    """Return the copies that are the task's own scripts, which the agent must not find."""
    commands = " ".join(step.command for step in steps if isinstance(step, Execute | Launch))
    return [
        step
        for step in steps
        if isinstance(step, Copy)
        and step.to.endswith((".py", ".sh"))
        and (
            posixpath.basename(step.to) in commands
            or step.file.startswith(("initial_setup", "reward", "golden"))
        )
    ]


def _text(bundle: Bundle, name: str) -> str:
    return bundle.files[name].decode("utf-8-sig", errors="replace")


def _parse(source: str) -> ast.Module:
    with (
        warnings.catch_warnings(action="ignore"),
        contextlib.suppress(SyntaxError, ValueError, RecursionError),
    ):
        return ast.parse(source)
    return ast.Module([], [])


def _used(module: ast.Module) -> list[ast.stmt]:
    """Return a script's statements without the functions that nothing names."""
    names = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}
    return [node for node in module.body if not isinstance(node, ast.FunctionDef) or node.name in names]


def _calls(source: str) -> str:
    """Return a script's calls, one a line, without its comments and docstrings."""
    nodes = (node for statement in _used(_parse(source)) for node in ast.walk(statement))
    return "\n".join(ast.unparse(node) for node in nodes if isinstance(node, ast.Call | ast.Import))


def _first_word(command: str) -> str:
    words = command[found.end() if (found := _PREFIXES.match(command)) else 0 :].split()
    return posixpath.basename(words[0].strip("'\"")) if words else ""


def _always_started(node: ast.AST) -> Iterator[str]:
    """Yield the programs that Python code starts, leaving out those under a condition."""
    is_conditional = isinstance(node, ast.If) and "__name__" not in ast.unparse(node.test)
    if is_conditional or isinstance(node, ast.ExceptHandler):
        return
    if isinstance(node, ast.Call) and node.args:
        first: ast.AST = node.args[0]
        first = first.elts[0] if isinstance(first, ast.List | ast.Tuple) and first.elts else first
        first = first.values[0] if isinstance(first, ast.JoinedStr) and first.values else first
        name = getattr(node.func, "attr", None) or getattr(node.func, "id", "")
        if (
            _STARTS_A_COMMAND.fullmatch(name)
            and isinstance(first, ast.Constant)
            and isinstance(first.value, str)
        ):
            yield _first_word(first.value)
    for child in ast.iter_child_nodes(node):
        yield from _always_started(child)


def _programs_of_setup(bundle: Bundle, steps: list[Step]) -> Iterator[str]:
    yield from (_first_word(step.command) for step in steps if isinstance(step, Execute | Launch))
    for script in scripts_among(steps):
        source = _text(bundle, script.file)
        if script.file.endswith(".sh"):
            lines = _HERE_DOCUMENT.sub("", source).splitlines()
            yield from (_first_word(line) for line in lines if line[:1].strip())
        elif any(re.search(rf"['\"/ ]{re.escape(name)}['\" ]", source) for name in LACKING if name in source):
            yield from (name for node in _used(_parse(source)) for name in _always_started(node))


def _setup_text(bundle: Bundle) -> str:
    steps = setup_steps(bundle)
    return "\n".join([repr(steps), *(_text(bundle, script.file) for script in scripts_among(steps))])


def is_office_task(bundle: Bundle) -> bool:
    return "libreoffice" in str(bundle.spec.get("app_type")).lower()


def why_unsupported(bundle: Bundle) -> str | None:
    """Return what a desktop task needs that the desktop lacks."""
    kinds = [kind.strip().lower() for kind in str(bundle.spec.get("app_type") or "").split(",")]
    if bundle.app_keys:
        return lacks("chrome")
    if kind := next((kind for kind in kinds if kind in LACKING), None):
        return lacks(kind)
    try:
        if not (isinstance(bundle.spec.get("evaluator"), dict) and bundle.reward_file.endswith(".py")):
            return "its evaluator is not a Python script"
        steps, _ = setup_steps(bundle), steps_before_grading(bundle)
    except InputError as error:
        return f"its bundle is broken ({error})"
    if program := next((name for name in _programs_of_setup(bundle, steps) if name in LACKING), None):
        return lacks(program)
    if is_office_task(bundle):
        return None
    text = _setup_text(bundle)
    if not (any(isinstance(step, Open) for step in steps) or _OUR_PROGRAMS.search(text)):
        return "it names no web app, and opens neither LibreOffice nor a PDF viewer"
    found = _BEYOND_A_VIEWER.search(str(bundle.spec.get("instruction")))
    if found and "pdf" in kinds and not re.search("libreoffice|soffice", text):
        return f"a PDF viewer cannot do what it asks ({found[0].lower()}), and the desktop has no terminal"
    return None


def launches_a_program(bundle: Bundle) -> bool:
    """Return whether setup means to leave a window open."""
    return bool(re.search(r"Popen|GUI_READY|Launch\(|Open\(|[^&]&\s*$", _setup_text(bundle), re.MULTILINE))


def _grading_texts(bundle: Bundle) -> Iterator[str]:
    steps = steps_before_grading(bundle)
    yield from (" ".join(s.command.split("'\"'\"'")) for s in steps if isinstance(s, Execute | Launch))
    yield from (_text(bundle, script.file) for script in scripts_among(steps))
    yield _calls(_text(bundle, bundle.reward_file))


def saves_for_the_agent(bundle: Bundle) -> bool:
    """Return whether the task presses Ctrl+S before it reads the document."""
    return any(map(_CTRL_S.search, _grading_texts(bundle)))


def ends_programs(bundle: Bundle) -> bool:
    """Return whether grading may end a program on purpose."""
    return any(map(_KILLS.search, _grading_texts(bundle)))


def is_about_settings(bundle: Bundle) -> bool:
    """Return whether the task may depend on LibreOffice's own settings, which must then be the usual ones."""
    names = [name for name in bundle.files if name.endswith((".py", ".sh", ".json")) and name != GOLDEN_PATCH]
    return any(_ABOUT_SETTINGS.search(_text(bundle, name)) for name in names)


def asks_live_programs(bundle: Bundle) -> bool:
    """Return whether the reward looks at running programs, which a stored episode no longer has."""
    return bool(_ASKS_LIVE_PROGRAMS.search(_calls(_text(bundle, bundle.reward_file))))


def names_sought(bundle: Bundle) -> set[str]:
    """Return the texts with which the reward compares the names of a document's parts."""
    module = _parse(_text(bundle, bundle.reward_file))
    tests = [
        node
        for node in ast.walk(module)
        if isinstance(node, ast.Compare) or getattr(getattr(node, "func", None), "attr", "") == "startswith"
    ]
    about_names = [
        test for test in tests if any(getattr(node, "attr", "") == "name" for node in ast.walk(test))
    ]
    constants = (
        node.value for test in about_names for node in ast.walk(test) if isinstance(node, ast.Constant)
    )
    return {value for value in constants if isinstance(value, str) and len(value) > 2}
