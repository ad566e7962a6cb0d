"""Repeats of tasks: Russian phrases to iCalendar rules, and the dates that a rule gives."""

import re
from contextlib import suppress
from datetime import date, datetime, time

from dateutil.rrule import rrulestr

from graphdb.russian.calendar_words import symbols
from graphdb.russian.dates import iso, split_clock

DAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_FREQUENCIES = {"day": "DAILY", "week": "WEEKLY", "month": "MONTHLY", "quarter": "MONTHLY", "year": "YEARLY"}
_EVERY_DAY_PART = r"^(?:every|on) (morning|evening|night)"
_RULE = re.compile(r"FREQ=(DAILY|WEEKLY|MONTHLY|YEARLY)(;(?!INTERVAL=0)[A-Z]+=[-+,\w]{1,80}){0,6}")


def parse_repeat(text: str) -> str | None:
    """«каждый вторник» as FREQ=WEEKLY;BYDAY=TU. A rule is taken as it is."""
    rule = text.strip().upper().removeprefix("RRULE:")
    with suppress(ValueError):
        if not _RULE.fullmatch(rule):
            rule = _from_phrase(*split_clock(re.sub(_EVERY_DAY_PART, r"every day \1", symbols(text) or "")))
        if rule:
            rrulestr(rule, dtstart=datetime(2000, 1, 1), ignoretz=True)
            return rule
    return None


def _from_phrase(phrase: str, clock: time | None) -> str:
    if not re.search(r"\b(every|on|workday|after day)\b", phrase):
        return ""
    days = [DAY_CODES[int(day)] for day in re.findall(r"wd(\d)", phrase)]
    days += DAY_CODES[:5] if "workday" in phrase else DAY_CODES[5:] if "weekend" in phrase else ()
    step = re.search(
        r"(?:\b([1-9]\d{0,2}) )?\b(day|week|month|quarter|year)\b", re.sub(r"(workday|recent) day", "", phrase)
    )
    month = re.search(r"mon(\d+)", phrase)
    number = re.search(r"\b(\d\d?)(?:th| nth| mon\d)", phrase)
    last = re.search(r"\b(recent|end)\b", phrase)
    unit = step[2] if step else "year" if month else "week" if days else "month" if number or last else ""
    if not unit or re.search(r"\d every", phrase) or (number and not 1 <= int(number[1]) <= 31):
        return ""
    interval = 2 if phrase == "after day" else int(step[1] or 1) if step else 1
    if number and unit in ("day", "week"):  # «каждый второй вторник»
        interval, number = int(number[1]), None
    parts = {
        "FREQ": "WEEKLY" if days and unit == "day" else _FREQUENCIES[unit],
        "INTERVAL": interval * 3 if unit == "quarter" else interval if interval > 1 else None,
        "BYMONTH": month and month[1],
    }
    if days:
        place = number[1] if number else "-1" if last else ""
        parts["BYDAY"] = ",".join(place + day for day in days)
    elif number or last:
        parts["BYMONTHDAY"] = number[1] if number else -1
    if clock:
        parts |= {"BYHOUR": clock.hour, "BYMINUTE": clock.minute}
    return _clamped(";".join(f"{key}={value}" for key, value in parts.items() if value is not None))


def _clamped(rule: str) -> str:
    """Make «31-го» fall on the last day of a shorter month, which a plain rule would skip."""
    return re.sub(
        r"BYMONTHDAY=(29|30|31)(?=;|$)",
        lambda day: f"BYMONTHDAY={','.join(map(str, range(28, int(day[1]) + 1)))};BYSETPOS=-1",
        rule,
    )


def anchored(rule: str, due: str) -> str:
    """A monthly rule that names no day, tied to the due date's day so that February does not shift it."""
    day = date.fromisoformat(due[:10]).day
    free = "MONTHLY" in rule and "BYDAY" not in rule and "BYMONTHDAY" not in rule
    return _clamped(f"{rule};BYMONTHDAY={day}") if free and day > 28 else rule


def occurrence(rule: str, start: str, after: datetime, inclusive: bool = False) -> str | None:
    """The first date after a moment of a rule that began at `start`."""
    found = rrulestr(rule, dtstart=datetime.fromisoformat(start), ignoretz=True).after(after, inc=inclusive)
    if found is None:
        return None
    return iso(found) if "T" in start or "BYHOUR" in rule else str(found.date().isoformat())
