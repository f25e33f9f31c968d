"""Reading a `.env` file, without loading it into the environment: no browser or script may inherit a key."""

from __future__ import annotations

import io
from pathlib import Path

from cuakit.dataset.text import decode, read_file


def saved_variables(path: Path = Path(".env")) -> dict[str, str]:
    from dotenv import dotenv_values

    if not path.is_file():
        return {}
    found = dotenv_values(stream=io.StringIO(decode(read_file(path), str(path)), newline=None))
    return {name: value for name, value in found.items() if value is not None}
