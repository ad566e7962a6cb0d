"""Numbers, dates, lists, questions and refusals, in the phrases of either language."""

from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from dialogs.foreign import chinese, english
from dialogs.russian.wording import MOST_LINES
from graphdb.errors import Question, Stop
from graphdb.foreign.text import CHINESE, ENGLISH
from graphdb.language import IT
from graphdb.lookup import unpinned
from graphdb.russian.dates import Period

PHRASEBOOKS = {ENGLISH: english.PHRASEBOOK, CHINESE: chinese.PHRASEBOOK}
_SAME_WORDS = {"unclear_followup": "no_context", "bad_value": "no_context"}


def _for_count(forms: str, count: Any) -> str:
    return forms.split("|")[0 if count == 1 else -1]


def figure(value: Any) -> str:
    exact = Decimal(value).normalize()
    return f"{exact:,f}" if abs(exact) >= 10_000 else f"{exact:f}"


def money(value: Any) -> str:
    text = figure(value)
    return f"{text}{'0' * (text[-2:-1] == '.')} ₽"


class Wording:
    def __init__(self, language: str, now: datetime) -> None:
        self._book, self.now = PHRASEBOOKS[language], now

    def say(self, key: str, /, **details: Any) -> str:
        return _for_count(self._book.phrases[key], details.get("count")).format(**details)

    def knows(self, key: str) -> bool:
        return key in self._book.phrases

    def word(self, russian: str | None) -> str:
        return self._book.words.get(russian or "", russian or "")

    def join(self, mark: str, *parts: Any) -> str:
        """Without the parts that are empty."""
        return self.say(mark).join(map(str, filter(None, parts)))

    def aside(self, text: str, note: str | None) -> str:
        return self.say("aside", text=text, note=note) if note else text

    def sentence(self, text: str) -> str:
        """A Russian name that begins a sentence gets no capital."""
        return (text[:1].upper() if text[:1].isascii() else text[:1]) + text[1:] + self.say("stop")

    def verdict(self, value: Any, text: str) -> str:
        return self.say("yes" if value else "no", text=text) if isinstance(value, bool) else text

    def bullets(self, lines: Sequence[str], numbered: bool = False, total: int | None = None) -> str:
        shown = [f"  {f'{at}.' if numbered else '•'} {line}" for at, line in enumerate(lines[:MOST_LINES], 1)]
        rest = (total or len(lines)) - len(shown)
        return "\n".join([*shown, *[f"  {self.say('more', count=rest)}"] * (rest > 0)])

    def listed(self, heading: str, lines: Sequence[str], total: int, numbered: bool = False) -> str:
        if total == 1 and not numbered:
            return self.sentence(self.join("colon", heading, lines[0]))
        return f"{self.sentence(heading)[:-1]}{self.say('colon').strip()}\n{self.bullets(lines, numbered, total)}"

    def unit(self, unit: str, count: Any = None) -> str:
        return _for_count(self._book.units.get(unit, unit), count)

    def amount(self, value: Any, unit: str | None) -> str:
        return self.say("amount", figure=figure(value), unit=self.unit(unit, value)) if unit else figure(value)

    def day(self, moment: str, weekday: bool = False) -> str:
        when = date.fromisoformat(moment[:10])
        key = "day" if when.year == self.now.year else "day_of_year"
        text = self.say(key, day=when.day, month=self._book.months[when.month - 1], year=when.year)
        text = self.say("weekday", weekday=self._book.weekdays[when.weekday()], day=text) if weekday else text
        return f"{text} {moment[11:]}".strip()

    def period(self, days: Period | None) -> str:
        if days is None or days == Period():
            return ""
        first, last = (self.day(end.isoformat()) for end in (days.first, days.last))
        key = "until" if days.first == date.min else "since" if days.last == date.max else "between"
        return first if first == last else self.say(key, first=first, last=last)

    def cell(self, column: str, value: Any, unit: str | None = None) -> str:
        if column in ("срок", "годен_до", "когда"):
            return self.day(value, weekday=column == "срок")
        if column in ("количество", "минимум"):
            return self.amount(value, unit)
        if column in ("статус", "приоритет"):
            return self.word(value)
        return money(value) if column == "цена" else self.unit(value) if column == "единица" else str(value)

    def column(self, column: str, value: Any, unit: str | None = None) -> str:
        if value is None:
            return self.say("not_set", column=self.word(column))
        return self.say("value", column=self.word(column), value=self.cell(column, value, unit))

    def stop(self, stop: Stop) -> str:
        details, reason = dict(stop.details), _SAME_WORDS.get(stop.reason, stop.reason)
        details |= {key: self.word(details[key]) for key in ("kind", "column", "key") if key in details}
        details["name"] = unpinned(details.get("name", ""))
        details["units"] = self.join("comma", *dict.fromkeys(map(self.unit, details.get("units", ()))))
        reason += "_near" * bool(details.get("near")) + "_one" * (reason == "which" and details["name"] == IT)
        text = self._book.stops.get(reason, self._book.stops["other"]).format(**details)
        if similar := details.get("similar"):
            text += self.say("similar", names=self.join("comma", *similar))
        if isinstance(stop, Question) and stop.options:
            text += "\n" + self.bullets([option.label for option in stop.options], True, details.get("count"))
        return text
