import pytest

pytest.register_assert_rewrite("tests.world")

from tests.world import filled, without_parser  # noqa: E402 - it must come after the line above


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
