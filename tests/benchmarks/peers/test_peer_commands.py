import sys

import pytest

from benchmarks.peers import taskwarrior
from benchmarks.peers.__main__ import main
from benchmarks.peers.timing import PARSERS, timings
from benchmarks.peers.workers.serving import words_between

STAND_IN = """
import sys
sys.path.insert(0, "")
from benchmarks.peers.workers.serving import serve
del sys.argv[1:3]
serve(lambda folder, task: None, lambda folder: lambda request: {"intent": "Nothing", "spans": []})
"""


@pytest.fixture(autouse=True)
def no_peers(monkeypatch):
    for variable in (taskwarrior.VARIABLE, *(peer.variable for peer in PARSERS)):
        monkeypatch.delenv(variable, raising=False)


@pytest.fixture
def install(monkeypatch, tmp_path):
    def installed(variable, source):
        program = tmp_path / "program"
        program.write_text(f"#!{sys.executable}\n{source}")
        program.chmod(0o755)
        monkeypatch.setenv(variable, str(program))

    return installed


def test_absent_peers_are_left_out(tmp_path, install):
    install("ZAVHOZ_PEER_RASA", STAND_IN)  # but never trained
    assert timings(tmp_path) == {}


def test_a_peer_is_trained_scored_and_timed(tmp_path, install, capsys):
    install("ZAVHOZ_PEER_RASA", STAND_IN)
    main(["--folder", str(tmp_path), "--train", "rasa", "--sentences", "60"])
    main(["--folder", str(tmp_path), "--split", "dev", "--sentences", "20"])
    printed = capsys.readouterr().out
    assert "% | 60 sentences, 5 passes" in printed
    assert "| hassil | | | absent: set ZAVHOZ_PEER_HASSIL |" in printed
    assert "errors of the best peer, Rasa 3.6 with DIET" in printed
    found = timings(tmp_path)
    assert list(found) == ["rasa parse", "rasa first answer"]
    assert 0 < found["rasa parse"] < found["rasa first answer"]


def test_a_peer_that_does_not_work_is_reported(tmp_path, install, monkeypatch):
    arguments = ["--folder", str(tmp_path), "--train", "rasa", "--sentences", "5"]
    with pytest.raises(SystemExit, match="set ZAVHOZ_PEER_RASA"):
        main(arguments)
    monkeypatch.setenv("ZAVHOZ_PEER_RASA", str(tmp_path / "missing"))
    with pytest.raises(SystemExit, match="cannot run"):
        main(arguments)
    install("ZAVHOZ_PEER_RASA", "raise SystemExit('no module named rasa')")
    with pytest.raises(SystemExit, match="no module named rasa"):
        main(arguments)


def test_taskwarrior_never_sees_the_users_own_tasks(tmp_path, install, monkeypatch):
    monkeypatch.setenv("TASKDATA", str(tmp_path))
    monkeypatch.setenv("TASKRC", str(tmp_path / "taskrc"))
    check = f"assert {str(tmp_path)!r} not in os.environ['TASKDATA'] + os.environ['TASKRC']"
    install(taskwarrior.VARIABLE, f"import os\n{check}")
    assert list(taskwarrior.timings(10)) == ["taskwarrior add", "taskwarrior list"]


@pytest.mark.parametrize(("letters", "wanted"), [((0, 3), (0, 1)), ((3, 9), (1, 2)), ((5, 11), (1, 3))])
def test_letters_are_traced_to_words(letters, wanted):
    assert words_between(["где", "синие", "ручки"], *letters) == wanted
