import pytest

from assistant.chat.session import Session
from assistant.chat.slash import respond


@pytest.fixture
def chat(shop):
    """Types lines into a chat with the shop, and gives the lines that the last one would show."""
    session = Session(shop, tables=True)

    def typed(*lines, width=80):
        shown = [respond(session, line) for line in lines][-1]
        listed = shown.listing.render(range(shown.listing.size), width) if shown.listing else ""
        return [*shown.reply.text.splitlines(), *listed.splitlines(), *shown.sources]

    return typed
