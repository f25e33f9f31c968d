"""Reading a `.env` file, without loading it into the environment: no browser or script may inherit a key."""

from __future__ import annotations

import io
from pathlib import Path

from cuakit.core.errors import InputError
from cuakit.core.text import decode, read_file


def saved_variables(path: Path = Path(".env")) -> dict[str, str]:
    from dotenv import dotenv_values

    if not path.is_file():
        return {}
    found = dotenv_values(stream=io.StringIO(decode(read_file(path), str(path)), newline=None))
    return {name: value for name, value in found.items() if value is not None}


def read_env_file(path: Path) -> dict[str, str]:
    """Return the variables of a file that `--env-file` names. Unlike in `.env`, a line that is none is an error."""
    from dotenv.main import resolve_variables
    from dotenv.parser import parse_stream

    lines = list(parse_stream(io.StringIO(decode(read_file(path), str(path)), newline=None)))
    if bad := next((line for line in lines if line.error or (line.key and line.value is None)), None):
        blank = bad.original.string[: -len(bad.original.string.lstrip())].count("\n")
        raise InputError(f"{path}, line {bad.original.line + blank}: write each variable as NAME=value")
    values = resolve_variables(((line.key, line.value) for line in lines if line.key), override=True)
    return {name: value or "" for name, value in values.items()}
