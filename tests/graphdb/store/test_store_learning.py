"""What is learnt, on both engines."""

from sqlalchemy import text

from graphdb import backup, learnt, turn_log

SALE = 'Stock({"имя":"болт"}).Sell({"количество":3})'


def test_lessons_models_and_verdicts_survive_a_backup(location, empty, opened, tmp_path):
    olga = opened(location, bolts=10)
    link = olga.learnt.link
    olga.teach("вжух 3 болта", SALE)
    olga.say("вжух 2 болта")
    turn_log.judge(link, {SALE: [next(turn_log.lines(link))["id"]]})
    for number in range(5):
        learnt.add_model(link, "masp", (b"\x00", b"\xff", bytes([number])), "2027-01-13", "Ольга")
    assert learnt.drop_model(link, "masp") and not learnt.drop_model(link, "russian")
    other = empty("postgres" if "://" in location else "sqlite")
    copied = backup.restore(other, backup.back_up(location, tmp_path / "copy.db").file)
    petr = opened(other, "Пётр")
    assert copied.rows["models"] == 2 and learnt.model_files(petr.learnt.link, "masp") == (b"\x00", b"\xff", b"\x03")
    assert [line["verdict"] for line in turn_log.lines(petr.learnt.link, reviewed_only=True)] == [SALE]
    assert petr.say("вжух 1 болт").status == "done" and petr.teach("бульк", "Stock().Low()").status == "done"
    assert turn_log.erase(petr.learnt.link, turn_log.Filter(["ольга"])) == 1


def test_a_change_is_saved_without_its_line_if_the_log_is_gone(location, opened):
    olga = opened(location, bolts=10)
    with olga.learnt.link.writing() as connection:
        connection.execute(text("ALTER TABLE log RENAME TO lost"))
        olga.learnt.link.commit()
    assert olga.run(SALE).status == "done"
    assert opened(location).table("stock")[0]["количество"] == 7


def test_only_a_turn_that_changes_nothing_is_committed_without_waiting_for_the_disk(location, opened, monkeypatch):
    olga = opened(location, bolts=10)
    link, flushed = olga.learnt.link, []
    commit, query = link.commit, "SHOW synchronous_commit" if "://" in location else "PRAGMA synchronous"

    def watched():
        flushed.append(link.read(text(query))[0][0] in (2, "on"))
        commit()

    monkeypatch.setattr(link, "commit", watched)
    for program in ("Stock().Sum()", SALE, "Stock().Sum()", "Undo()"):
        olga.run(program)
    assert flushed == [False, True, False, True]
