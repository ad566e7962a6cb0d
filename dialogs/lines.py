"""A pasted list, as the sentences that its lines stand for."""

import re

from graphdb.syntax import clean

_BULLET = re.compile(r"^(?:[-–—*•]\s+|\d{1,2}[.)]\s+(?=\D|\d+\s))")


def sentences(text: str) -> list[str]:
    """Each line is a sentence. A line that ends with a colon is the beginning of each of those after it."""
    lines = [line for line in map(clean, text.splitlines()) if line]
    if len(lines) < 2:
        return lines
    heading, result = "", []
    for line in lines:
        if line.endswith(":"):
            heading = line
        else:
            result.append(f"{heading} {_BULLET.sub('', line).rstrip(',;')}".strip())
    return result or lines
