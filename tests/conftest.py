import os

import pytest

pytest.register_assert_rewrite("tests.world")

from tests.world import filled, without_parser  # noqa: E402 - it must come after the line above

# The tests' networks are tiny, and torch's threads only get in each other's way.
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.fixture(autouse=True)
def own_settings(monkeypatch, tmp_path_factory):
    """No test may reach the developer's own database or model."""
    for name in ("ZAVHOZ_DB", "ZAVHOZ_USER", "ZAVHOZ_MODEL", "ZAVHOZ_LOG"):
        monkeypatch.delenv(name, raising=False)
    config = tmp_path_factory.getbasetemp() / "empty.toml"
    config.touch()
    monkeypatch.setenv("ZAVHOZ_CONFIG", str(config))


@pytest.fixture
def empty():
    """An empty database that takes programs, «да», «нет» and answers to its questions."""
    with without_parser() as zavhoz:
        yield zavhoz


@pytest.fixture
def shop():
    """The same, with the small world of tests/world.py."""
    with without_parser() as zavhoz:
        yield filled(zavhoz)
