"""Keeping Python's cycle collector away from a large graph, which has no cycles for it to find."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_MANY_OBJECTS = 50_000


@contextmanager
def uncollected() -> Iterator[None]:
    """For work that may make a great many lasting objects. Searching them again and again would double its time."""
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        if gc.get_count()[0] > _MANY_OBJECTS:
            gc.freeze()  # or one turn in a few hundred would stall on them. Counting references still frees them
        gc.enable()
