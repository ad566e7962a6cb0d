"""Sets of ids from a name index. A word such as «мм» may be in every name, so the large ones are never copied."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain, islice
from operator import and_

_WORTH_COPYING = 2_000


class _Either:
    """The union of large sets, as far as intersecting and sampling need it."""

    def __init__(self, parts: Sequence[set[int]]) -> None:
        self.parts = parts

    def __len__(self) -> int:
        """At least."""
        return max(map(len, self.parts))

    def __iter__(self) -> Iterator[int]:
        """An id may come more than once."""
        return chain.from_iterable(self.parts)

    def __and__(self, other: "Owners") -> "Owners":
        return in_any([ours & theirs for ours in self.parts for theirs in _parts(other)])

    __rand__ = __and__


Owners = set[int] | _Either


def _parts(group: Owners) -> Sequence[set[int]]:
    return group.parts if isinstance(group, _Either) else (group,)


def in_any(groups: Iterable[Owners]) -> Owners:
    """The result may be one of the given sets."""
    parts = [part for group in groups for part in _parts(group) if part]
    if len(parts) == 1:
        return parts[0]
    return _Either(sorted(parts, key=len)) if sum(map(len, parts)) > _WORTH_COPYING else set().union(*parts)


def in_all(groups: Iterable[Owners]) -> Owners:
    """The result may be one of the given sets."""
    return reduce(and_, sorted(groups, key=len) or [set()])


def sample(groups: Iterable[Owners], size: int) -> set[int]:
    """Up to `size` from each group."""
    return set(chain.from_iterable(islice(group, size) for group in groups))
