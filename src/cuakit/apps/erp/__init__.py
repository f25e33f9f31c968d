"""Tryton, a real ERP, as an app. It is a separate program, which the kit installs and starts but never imports."""

from cuakit.apps.erp.installation import Installation, code_files
from cuakit.apps.spec import AppSpec, Installer

APP = AppSpec(
    name="erp",
    server="cuakit.apps.erp.app:ErpServer",
    code_files=code_files,
    config="erp",
    installer=Installer(
        title="the ERP",
        install="cuakit.apps.erp.install:install",
        is_installed=lambda: Installation.here().complete,
        build_packages=("npm",),
    ),
    reward="books",
)
