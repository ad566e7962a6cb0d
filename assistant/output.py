"""Replies and rows as JSON."""

import json
from typing import Any

from dialogs.reply import Reply


def as_json(value: Any) -> str:
    # A float prints back the same digits for decimals of up to 15 of them.
    return json.dumps(value, ensure_ascii=False, default=float)


def reply_as_json(reply: Reply) -> str:
    return as_json({name: getattr(reply, name) for name in ("status", "text", "program", "value")})
