"""Text that is safe to print, and replies and rows as JSON."""

import json
import re
from typing import Any

from dialogs.reply import Reply

# What a terminal would obey: control codes, and the marks that reverse the direction of text. No line break.
_COMMANDING = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Names are cleaned when they are stored, but a shared database may have been written by something else."""
    return _COMMANDING.sub("", text)


def as_json(value: Any) -> str:
    # A float prints back the same digits for decimals of up to 15 of them.
    text = json.dumps(value, ensure_ascii=False, default=float)
    return _COMMANDING.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def reply_as_json(reply: Reply) -> str:
    return as_json({name: getattr(reply, name) for name in ("status", "text", "program", "value")})
