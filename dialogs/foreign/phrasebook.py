"""What each language must supply for a reply."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Phrasebook:
    phrases: Mapping[str, str]
    """Templates by key. In "1 task|2 tasks" the first is for a count of one."""
    stops: Mapping[str, str]
    """Questions and refusals, by their reason."""
    words: Mapping[str, str]
    """The product's own Russian words: columns, statuses, kinds of thing and of movement."""
    units: Mapping[str, str]
    weekdays: Sequence[str]
    months: Sequence[str]
