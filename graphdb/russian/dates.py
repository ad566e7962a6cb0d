"""Deadlines, past days and periods. A phrase is reduced to symbols (calendar_words) and read by patterns."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from dateutil.relativedelta import relativedelta

from graphdb.russian.calendar_words import PREPOSITIONS, symbols

_COUNT = r"(?:(\d{1,4}(?:,5)?) )?"
_UNIT = r"(minute|hour|day|week|month|quarter|year)"
_DAYS = r"(day|week|month|quarter|year)"
_LEADING = re.compile(rf"^(?:(?:{'|'.join(PREPOSITIONS)})\b ?)+")
_DAY_PART = r"(morning|afternoon|evening|night|day)"
_CLOCKS = (
    rf"(?:(?:at|by|for) )?\b(\d\d?):(\d\d)(?: hour)?(?: {_DAY_PART})?",
    rf"\b(?:at|by) (\d\d?)[-. ]([0-5]\d)(?![.\d]| mon)(?: {_DAY_PART})?(?<![-.]0[1-9])(?<![-.]1[0-2])",
    rf"(?:(?:at|by|for) )?(?<![\w,.])(\d\d?) hour(?: (\d\d?)(?! mon|th)(?: minute)?)?(?: {_DAY_PART})?",
    r"(?:(?:at|by|for) )?(?<![\w,.])(\d\d?)() (morning|evening|night)",
    r"\b(?:at|by) (\d\d?)() (day)",
    r"\bat (\d\d?)()()(?= rel| at wd|$)",
    r"(?<=rel\d )(?:by|for) (\d\d?)()()$",
)
_SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "winter": 12}
# What one half of each unit is.
_HALVES = {
    "hour": relativedelta(minutes=30), "day": relativedelta(hours=12), "week": relativedelta(days=3),
    "month": relativedelta(days=15), "year": relativedelta(months=6),
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Period:
    """Whole days, both ends included."""

    first: date = date.min
    last: date = date.max

    def __contains__(self, moment: str) -> bool:
        return self.first <= date.fromisoformat(moment[:10]) <= self.last


def _length(count: str | None, unit: str) -> relativedelta:
    whole, _, half = (count or "1").partition(",")
    one = relativedelta(months=3) if unit == "quarter" else relativedelta(**{f"{unit}s": 1})  # type: ignore[arg-type]
    return one * int(whole) + (_HALVES.get(unit, relativedelta()) if half else relativedelta())


def _around(day: date, unit: str) -> Period:
    """The calendar week, month, quarter or year that holds a day."""
    first = {
        "week": day - timedelta(days=day.weekday()),
        "month": day.replace(day=1),
        "quarter": date(day.year, (day.month - 1) // 3 * 3 + 1, 1),
        "year": date(day.year, 1, 1),
    }.get(unit, day)
    return Period(first, max(first, first + _length(None, unit) - timedelta(days=1)))


def _nearest(today: date, past: bool, month: int | None, day: int) -> date:
    """The next such date, or the latest one; today counts as either."""
    for step in range(13):
        start = today + (relativedelta(years=step) if month else relativedelta(months=step)) * (-1 if past else 1)
        with suppress(ValueError):
            found = date(start.year, month or start.month, day)
            if found <= today if past else found >= today:
                return found
    raise ValueError("no such date")


def _year(text: str) -> int:
    year = int(text) + (2000 if len(text) <= 2 else 0)
    if not 1900 <= year <= 2200:
        raise ValueError("no such year")
    return year


def _named_day(phrase: str, today: date, past: bool) -> date | None:
    """A day given by its date, or counted from today."""
    if found := re.fullmatch(r"rel(-?\d)(?: day| nth)?", phrase):
        return today + timedelta(days=int(found[1]))
    if found := re.fullmatch(r"(\d{4})[-./](\d\d?)[-./](\d\d?)", phrase):
        return date(_year(found[1]), int(found[2]), int(found[3]))
    phrase = re.sub(r"^(mon\d+) (\d\d?)\b", r"\2 \1", re.sub(r"^wd\d (?=\d)|(?<=[\dr]) (?:at )?wd\d$", "", phrase))
    found = re.fullmatch(r"(\d\d?)[-./](\d\d?)(?:[-./](\d\d|\d{4}))?(?: year)?", phrase) or re.fullmatch(
        r"(\d\d?)(?:th)?(?: nth)? mon(\d+)(?: (\d\d|\d{4})(?:th)?(?: year)?)?", phrase
    )
    if found:
        day, month = int(found[1]), int(found[2])
        if not 1 <= month <= 12:
            return None
        return date(_year(found[3]), month, day) if found[3] else _nearest(today, past, month, day)
    if found := re.fullmatch(r"(\d\d?)(?:th)?(?: nth)? (this|next|last) month", phrase):
        return (today + relativedelta(months=_offset(found[2]))).replace(day=int(found[1]))
    if found := re.fullmatch(r"(\d\d?)(?:th)?(?: nth)?", phrase):
        return _nearest(today, past, None, int(found[1]))
    if found := re.fullmatch(rf"after {_COUNT}{_DAYS}", phrase):
        return today + _length(found[1], found[2])
    if found := re.fullmatch(rf"after {_DAYS} (\d+)", phrase):
        return today + _length(found[2], found[1])
    if found := re.fullmatch(rf"{_COUNT}{_DAYS} ago", phrase):
        return today - _length(found[1], found[2])
    return None


def _offset(word: str | None) -> int:
    return {"next": 1, "last": -1}.get(word or "", 0)


def _weekday(phrase: str, today: date, past: bool) -> date | None:
    found = re.fullmatch(r"(?:(this|coming|next|last) )?(?:week (?:at |by )?)?wd(\d)", phrase)
    reverse = re.fullmatch(r"wd(\d) (?:for )?(this|next|last)(?: week)?", phrase)
    if not found and not reverse:
        return None
    which, weekday = found.groups() if found else reverse.groups()[::-1] if reverse else ("", "")
    this_week = today + timedelta(days=int(weekday) - today.weekday())
    if which in ("next", "last") or (which == "this" and (past or "week" in phrase or this_week >= today)):
        return this_week + timedelta(weeks=_offset(which))
    if past:
        return this_week - timedelta(weeks=this_week > today)
    return this_week + timedelta(weeks=this_week <= today)


def _stretch(phrase: str, today: date, past: bool) -> Period | None:
    """The days that a phrase with no leading preposition names."""
    if day := _named_day(phrase, today, past) or _weekday(phrase, today, past):
        return Period(day, day)
    if found := re.fullmatch(r"(start|middle|end) (?:workday )?(.+)", phrase):
        whole = _stretch(f"this {found[2]}", today, past) or _stretch(found[2], today, past)
        if whole is None:
            return None
        middle = whole.first + (whole.last - whole.first) // 2
        day = {"start": whole.first, "middle": middle, "end": whole.last}[found[1]]
        return Period(day, day)
    if found := re.fullmatch(r"([1-4])(?:th)? quarter(?: (\d{4})(?: year)?)?", phrase):
        return _around(date(_year(found[2]) if found[2] else today.year, 3 * int(found[1]), 1), "quarter")
    if phrase in _SEASONS:
        first = _nearest(today - relativedelta(months=3) * (not past), past, _SEASONS[phrase], 1)
        return Period(first, first + relativedelta(months=3, days=-1))
    if found := re.fullmatch(rf"(this|next|last) {_DAYS}", phrase):
        return _around(today + _length(None, found[2]) * _offset(found[1]), found[2])
    if found := re.fullmatch(r"(?:(this|coming|next|last) )?weekend", phrase):
        sunday = _around(today + timedelta(weeks=_offset(found[1])), "week").last
        sunday -= timedelta(weeks=past and not found[1] and today.weekday() < 5)
        return Period(sunday - timedelta(days=1), sunday)
    if found := re.fullmatch(rf"(?:within )?(?:(recent|last|coming|next) )?{_COUNT}{_DAYS}", phrase):
        length = _length(found[2], found[3])
        backwards = found[1] in ("recent", "last") or (past and not found[1])
        if backwards:
            return Period(today if phrase == "day" else today - length, today)
        return Period(today, today if phrase == "within day" else today + length)
    found = re.fullmatch(r"mon(\d+)(?: month)?(?: (\d{4})(?:th)?(?: year)?)?", phrase)
    if found := found or re.fullmatch(r"(\d\d?)[./](\d{4})", phrase):
        month = int(found[1])
        first = date(_year(found[2]), month, 1) if found[2] else _nearest(today.replace(day=1), past, month, 1)
        return _around(first, "month")
    if found := re.fullmatch(r"(\d{4})(?:th)?(?: year)?", phrase):
        return _around(date(_year(found[1]), 1, 1), "year")
    if found := re.fullmatch(r"within (.+)", phrase):
        return _stretch(found[1], today, past)
    return None


def split_clock(phrase: str) -> tuple[str, time | None]:
    """The symbols without the time of day, and that time. «Утром» is no time: it only stays out of the way."""
    phrase = re.sub(r"\b(at|by) hour\b", r"\1 1 hour", phrase)
    clock = None
    if found := next((found for pattern in _CLOCKS if (found := re.search(pattern, phrase))), None):
        hour, phrase = int(found[1]), phrase[: found.start()] + phrase[found.end() :]
        part = found[3] or next((word for word in phrase.split() if word in ("morning", "evening", "night")), None)
        # Nobody sets a deadline for three in the morning without saying so.
        afternoon = part in ("afternoon", "evening", "day") or (part is None and not found[2] and 0 < hour < 7)
        hour += 12 if hour < 12 and (afternoon or (part == "night" and hour > 8)) else 0
        clock = time(0 if hour == 24 or (hour == 12 and part == "night") else hour, int(found[2] or 0))
    vague = r"\b(?:(?:at|by|for|from|beyond|this) )*(?:morning|afternoon|evening|night|lunch)\b"
    return " ".join(re.sub(vague, "", phrase).split()), clock


def parse_moment(text: str, now: datetime, past: bool = False) -> str | None:
    """A deadline, or with `past` a day gone by, as ISO text. It has a time only if the phrase gave one."""
    phrase = symbols(text)
    if not phrase:
        return None
    with suppress(ValueError, OverflowError):
        if re.fullmatch(rf"(?:after|within|at next) (?:{_COUNT}{_UNIT} )*{_COUNT}(?:hour|minute)", phrase):
            return iso(now + sum((_length(*part) for part in re.findall(_COUNT + _UNIT, phrase)), relativedelta()))
        if found := re.fullmatch(rf"{_COUNT}(hour|minute) ago", phrase):
            return iso(now - _length(found[1], found[2]))
        phrase, clock = split_clock(phrase)
        days = _stretch(_LEADING.sub("", phrase) or "rel0", now.date(), past)
        if days is None:
            return None
        # «К выходным» and «до лета» mean by the time they begin.
        begins = re.search(r"weekend$|^by (mon\d+|spring|summer|autumn|winter)$", phrase) and days.first >= now.date()
        day = days.first if past or begins else days.last
        day += timedelta(days=phrase.startswith("beyond") and not past)
        if clock is None:
            return day.isoformat()
        moment = datetime.combine(day, clock)
        return iso(moment + timedelta(days=not phrase and not past and moment <= now))
    return None


def parse_period(text: str, now: datetime, past: bool = False) -> Period | None:
    """The days that a question asks about. «До пятницы» has no beginning and «с понедельника» no end."""
    return period_of(symbols(text), now, past)


def period_of(phrase: str | None, now: datetime, past: bool = False) -> Period | None:
    """The same, for a phrase of any language that is already reduced to symbols."""
    today = now.date()
    if not phrase:
        return None
    if phrase.endswith("always"):
        return Period()
    with suppress(ValueError, OverflowError):
        phrase, _ = split_clock(phrase)
        if found := re.fullmatch(r"from (.+?) (?:on|by) (.+)", phrase):
            month = re.search(r" mon\d+.*", found[2]) if re.fullmatch(r"\d+(th)?", found[1]) else None
            start = _stretch(found[1] + (month[0] if month else ""), today, past)
            end = start and _stretch(found[2], start.first if "rel" not in found[2] else today, False)
            return Period(start.first, end.last) if start and end else None
        days = _stretch(_LEADING.sub("", phrase) or "rel0", today, past)
        if days is None:
            return None
        return {
            "by": Period(last=days.last),
            "from": Period(first=days.first),
            "beyond": Period(first=days.last + timedelta(days=1)),
        }.get(phrase.split(" ")[0], days)
    return None


def parse_shift(text: str) -> relativedelta | None:
    """«на три дня», «на неделю раньше»: a move from the old due date."""
    found = re.fullmatch(rf"(ago )?for {_COUNT}{_UNIT}( ago)?", symbols(text) or "")
    return _length(found[2], found[3]) * (-1 if found[1] or found[4] else 1) if found else None


def iso(moment: datetime) -> str:
    return moment.isoformat(timespec="minutes")
