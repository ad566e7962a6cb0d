"""Text measured in a terminal's columns, of which a Chinese character takes two."""

import re

from wcwidth import wcwidth

_NARROW = re.compile(r"[ -~«»·А-яЁё№—…₽]*")
_HANGING = re.compile(r" *(?:• |\d+\. |\S.{0,24}?  +)?")
_WORD = re.compile(r" *[^ ]+")


def width_of(text: str) -> int:
    return len(text) if _NARROW.fullmatch(text) else sum(max(wcwidth(char), 0) for char in text)


def padded(text: str, width: int, right: bool = False) -> str:
    gap = " " * (width - width_of(text))
    return gap + text if right else text + gap


def _head(text: str, width: int) -> str:
    """As much as fits, but at least one character."""
    used = 0
    for at, char in enumerate(text):
        used += max(wcwidth(char), 0)
        if used > width and at:
            return text[:at]
    return text


def shortened(text: str, width: int) -> str:
    return text if width_of(text) <= width else _head(text, width - 1).rstrip() + "…"


def wrapped(line: str, width: int, hanging: bool = True) -> list[str]:
    """Broken between words. With `hanging`, later lines begin under the text that follows an indent or a label."""
    if width_of(line) <= width:
        return [line]
    opening = _HANGING.match(line) if hanging else None
    indent = " " * min(opening.end() if opening else 0, width // 3)
    lines = [""]
    for word in _WORD.findall(line):
        fits_a_line = width_of(indent + word.lstrip()) <= width
        if lines[-1] and width_of(lines[-1] + word) > width and fits_a_line:
            lines.append(indent + word.lstrip())
        else:
            lines[-1] += word
        while width_of(lines[-1]) > width and len(head := _head(lines[-1], width)) < len(lines[-1]):
            lines[-1:] = [head.rstrip(), indent + lines[-1][len(head) :].lstrip()]
    return lines
