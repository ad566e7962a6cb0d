"""Replies and rows as JSON."""

import json
from dataclasses import asdict
from typing import Any

from dialogs.reply import Reply


def as_json(value: Any) -> str:
    # A float prints back the same digits for decimals of up to 15 of them.
    return json.dumps(value, ensure_ascii=False, default=float)


def reply_as_json(reply: Reply) -> str:
    return as_json(asdict(reply))
