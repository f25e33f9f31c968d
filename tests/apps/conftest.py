from contextlib import closing

import pytest

from cuakit.testing import AppBrowser


@pytest.fixture(scope="package")
def open_app():
    """The same as in `tests/conftest.py`, but all the apps' tests share one start of Chromium and the servers."""
    with closing(AppBrowser()) as browser:
        yield browser.open
