import pytest
from click.testing import CliRunner

from assistant import Assistant
from assistant.cli import zavhoz
from tests.world import NOW, USER, filled


@pytest.fixture
def file(tmp_path):
    return tmp_path / "team.db"


@pytest.fixture
def olga(file):
    with Assistant(file, USER, NOW) as assistant:
        yield filled(assistant)


@pytest.fixture
def command(file, olga):
    def invoke(*arguments, typed=None):
        return CliRunner().invoke(zavhoz, [*map(str, arguments), "--db", str(file)], typed)

    return invoke
