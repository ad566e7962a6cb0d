"""A server that goes away. The client reaches it through a relay on loopback, which the test cuts."""

import select
import socket
import threading
from contextlib import suppress

import pytest
from sqlalchemy import make_url

from tests.graphdb.store.helpers import COUNT, contents, execute, sell


class Relay:
    def __init__(self, server):
        self.direct, url = server, make_url(server)
        self._server, self._listener = (url.host, url.port or 5432), socket.create_server(("127.0.0.1", 0))
        relayed = url.set(host="127.0.0.1", port=self._listener.getsockname()[1])
        self.url = relayed.update_query_dict({"sslmode": "disable"}).render_as_string(hide_password=False)
        self.down, self._cut = False, None
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self, at, delivered=False, stay_down=False):
        """Drop the connection that next sends these bytes, before the server has them or before its answer."""
        self._cut = at, delivered, stay_down

    def close(self):
        with suppress(OSError):
            self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(target=self._relay, args=(self._listener.accept()[0],), daemon=True).start()

    def _relay(self, client):
        with suppress(OSError), client, socket.create_connection(self._server) as server:
            while True:
                source = select.select([client, server], [], [])[0][0]
                if self.down or not (data := source.recv(1 << 16)):
                    return
                if source is client and self._cut and self._cut[0] in data:
                    (_, delivered, self.down), self._cut = self._cut, None
                    if delivered:
                        server.sendall(data)
                    return
                (server if source is client else client).sendall(data)


@pytest.fixture
def relay(empty, cleanup, opened):
    relay = Relay(empty("postgres"))
    cleanup.callback(relay.close)
    opened(relay.direct, bolts=10)
    return relay


def test_the_chat_goes_on_after_the_server_drops_it(relay, opened):
    olga = opened(relay.direct + "&application_name=dropped")
    execute(relay.direct, "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = 'dropped'")
    assert (olga.run(sell(1)).status, olga.run(COUNT).value) == ("done", 9)


@pytest.mark.parametrize("delivered", [False, True])
@pytest.mark.parametrize("at", [b"SELECT", b"BEGIN", b"INSERT INTO movements", b"COMMIT\0"])
def test_a_change_is_made_once_wherever_the_connection_breaks(relay, opened, at, delivered):
    olga = opened(relay.url)
    relay.cut(at, delivered)
    assert olga.run(sell(1)).status == "done"
    assert relay._cut is None
    assert [len(contents(relay.direct)[table]) for table in ("movements", "log")] == [1, 1]
    assert olga.run(COUNT).value == 9


def test_while_the_server_is_down_turns_are_refused_in_one_line(relay, opened, monkeypatch):
    olga = opened(relay.url)
    monkeypatch.setattr("graphdb.connection.RECONNECT_WAIT", 0)
    relay.down = True
    reply = olga.run(sell(1))
    assert (reply.status, len(reply.text.splitlines())) == ("refused", 1)
    assert reply.text.startswith("Ничего не изменено") and "сервер не отвечает" in reply.text
    assert make_url(relay.url).password not in reply.text
    relay.down = False
    assert (olga.run(sell(2)).status, olga.run(COUNT).value) == ("done", 8)


@pytest.mark.parametrize(("delivered", "repeated"), [(True, "refused"), (False, "done")])
def test_an_unknown_outcome_is_told_and_a_repeat_does_not_double_it(relay, opened, monkeypatch, delivered, repeated):
    olga = opened(relay.url)
    monkeypatch.setattr("graphdb.connection.RECONNECT_WAIT", 0)
    relay.cut(b"COMMIT\0", delivered, stay_down=True)
    text = olga.run(sell(1)).text
    assert "неизвестно, записано ли" in text and "Ничего не изменено" not in text
    assert olga.run(sell(1)).text.startswith("Ничего не изменено")
    relay.down = False
    reply = olga.run(sell(1))
    assert (reply.status, "всё же записано" in reply.text) == (repeated, delivered)
    assert olga.run(COUNT).value == 9
