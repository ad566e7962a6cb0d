"""English and Chinese text as tokens."""

import re
from functools import cache
from typing import Any

from graphdb.russian.words import Token

ENGLISH, CHINESE, RUSSIAN = "en", "zh", "ru"
HAN = "\u3400-\u9fff"
_LETTER = rf"[^\W_{HAN}]"
_JOINER = r"(?:-|(?<=\d)[.,:/*](?=\d))"
# Chinese is cut into characters, which needs no dictionary and cannot split a name wrongly. The pattern is slow to
# compile, so that waits for its first use.
_TOKEN = rf"(?i){_LETTER}+?(?=n['’]t\b)|n['’]t\b|['’](?:s|re|ve|ll|d|m)\b|{_LETTER}+(?:{_JOINER}{_LETTER}+)*%?|\S"


@cache
def _converter() -> Any:
    from opencc import OpenCC

    return OpenCC("t2s")


def simplified(text: str) -> str:
    return str(_converter().convert(text)) if re.search(f"[{HAN}]", text) else text


def tokenize(text: str) -> list[Token]:
    return [Token(found.group(), *found.span()) for found in re.finditer(_TOKEN, text)]
