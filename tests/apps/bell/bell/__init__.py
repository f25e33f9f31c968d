"""A second real program for the registry's tests: a web server of its own, which `cuakit install bell` sets up."""

import shutil
from pathlib import Path

from cuakit.apps import AppSpec, Installer, program_folder

PROGRAM = Path(__file__).with_name("program.py")


def install(report):
    report("Copying the server")
    program_folder("bell").mkdir(parents=True, exist_ok=True)
    shutil.copy(PROGRAM, program_folder("bell"))
    return program_folder("bell")


APP = AppSpec(
    name="bell",
    server="bell.app:BellServer",
    code_files=lambda: {"bell/program.py": PROGRAM},
    installer=Installer(
        title="the bell",
        install="bell:install",
        is_installed=lambda: (program_folder("bell") / PROGRAM.name).exists(),
    ),
)
