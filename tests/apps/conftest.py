from contextlib import closing
from pathlib import Path

import pytest

from cuakit.apps.builtin import WEB_APPS
from cuakit.testing import AppBrowser


def pytest_collection_modifyitems(items):
    """Of the tests that go through every built-in app, the quick tier keeps those of one."""
    names = {app.name for app in WEB_APPS} - {"mail"}
    for item in (item for item in items if item.path.parent == Path(__file__).parent):
        app = (
            item.callspec.params["name"]
            if item.originalname == "test_conformance"
            else item.path.stem.removeprefix("test_")
        )
        if app in names:
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="package")
def app_browser():
    with closing(AppBrowser()) as browser:
        yield browser


@pytest.fixture(scope="package")
def open_app(app_browser):
    """The same as in `tests/conftest.py`, but all the apps' tests share one start of Chromium and the servers."""
    return app_browser.open
