import os

import pytest
from hypothesis import HealthCheck, settings

import cuakit
from tests.support.driver import AppDriver, GrowingDataset

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _own_home(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CUAKIT_HOME", str(tmp_path_factory.mktemp("home")))
        for name in [name for name in os.environ if name.startswith("CUA_GYM_")]:
            patch.delenv(name)
        yield


@pytest.fixture(scope="module")
def open_app():
    """`open_app("mail", state, "/route")` starts an episode in Chromium, and gives an `AppDriver`."""
    dataset = GrowingDataset()
    with cuakit.Env(dataset, observe=("dom",)) as env:
        yield lambda app, state, route="/": AppDriver(env, dataset.add_state(app, state, route))
