"""Filling slots with the same thing in both languages."""

from functools import cache
from random import Random

from graphdb.foreign import glossary
from parser.frames import content_lines, split_of
from parser.masp.corpus.intents import FOLDER

Pair = tuple[str, str]
"""English, Chinese."""

_LISTS = {
    "person": "people", "who": "people", "firm": "firms", "project": "projects", "section": "sections", "list": "lists",
    "period": "periods",
}  # fmt: skip
_TASK_FORMS = ("", "ing", "past", "noun", "key")
_NUMBERS = dict(
    zip(
        "one two three four five six seven eight nine ten twelve fifteen twenty twenty-five thirty fifty".split(),
        ["一", "两", "三", "四", "五", "六", "七", "八", "九", "十", "十二", "十五", "二十", "二十五", "三十", "五十"],
        strict=True,
    )
) | {"a hundred": "一百", "two hundred": "两百", "a thousand": "一千", "a dozen": "一打", "five hundred": "五百"}
_UNITS = (
    ("kg", "公斤"),
    ("kilos", "千克"),
    ("litres", "升"),
    ("meters", "米"),
    ("pcs", "个"),
    ("pieces", "件"),
    ("units", "件"),
)
_PACKS = (
    ("boxes", "箱"),
    ("packs", "包"),
    ("bottles", "瓶"),
    ("rolls", "卷"),
    ("bags", "袋"),
    ("sets", "套"),
    ("pairs", "双"),
    *_UNITS[:4],
)
_MEASURE_WORDS = "个个个个条件张把只台块支根盒本床盆辆包瓶袋箱双套卷桶罐颗片副顶束部盏斤"
_MONEY = (("", ""), ("", "块"), ("", "元"), (" roubles", "卢布"), (" rubles", "块钱"))
_SIZES = ("M8", "M10", "4x40", "A4", "XL", "50x70", "250 ml", "12V", "2", "5L", "Bosch", "HP 12A", "E27")


@cache
def rows(name: str, split: str | None = None) -> list[list[str]]:
    """A word list, or the glossary's entries of a kind. Long lists hold some rows back for dev and test."""
    if (path := FOLDER / "words" / f"{name}.txt").exists():
        table = [[cell.strip() for cell in line.split("|")] for _, line in content_lines(path)]
    else:
        entries = (entry for entry in glossary.load().entries if entry.kind == name)
        table = [[",".join(cell) for cell in (entry.english, entry.chinese, entry.russian)] for entry in entries]
    return [row for row in table if split is None or len(table) < 200 or split_of(row[0]) == split]


def _plural(noun: str) -> str:
    if noun.endswith(("ch", "sh", "x", "ss")):
        return f"{noun}es"
    return f"{noun[:-1]}ies" if noun[-1] == "y" and noun[-2:-1] not in "aeou" else noun.removesuffix("s") + "s"


class Filler:
    def __init__(self, rng: Random, split: str) -> None:
        self._rng, self._split = rng, split

    def listed(self, name: str) -> Pair:
        row = self._rng.choice(rows(name, self._split))
        return row[0], row[1]

    def _entry(self, kind: str) -> Pair:
        english, chinese, russian = (
            self._rng.choice(cell.split(",")).strip() for cell in self._rng.choice(rows(kind, self._split))
        )
        # A colleague may well type a name as it is stored.
        return (russian, russian) if self._rng.random() < 0.02 else (english, chinese)

    def _goods(self, singular: bool) -> Pair:
        rng, kind = self._rng, "goods" if singular or self._rng.random() < 0.75 else "mass"
        english, chinese = self._entry(kind)
        english = (
            _plural(english)
            if kind == "goods" and english.isascii() and not singular and rng.random() < 0.9
            else english
        )
        if rng.random() < 0.3:
            before = self._entry(rng.choice(["adjective", "adjective", "mass", "object"]))
            english, chinese = f"{before[0]} {english}", before[1] + "的" * (rng.random() < 0.15) + chinese
        elif rng.random() < 0.1:  # a compound noun: tomato seeds
            before = self._entry("goods")
            english, chinese = f"{before[0]} {english}", before[1] + chinese
        if rng.random() < 0.08:
            size = rng.choice(_SIZES)
            return (
                (f"{size} {english}", size + chinese) if rng.random() < 0.6 else (f"{english} {size}", chinese + size)
            )
        return english, chinese

    def _place(self) -> Pair:
        if self._rng.random() < 0.2:
            return self._rng.choice(
                [("warehouse", "仓库"), ("warehouse", "仓库"), ("storeroom", "库房"), ("store", "店")]
            )
        english, chinese = self._entry("place")
        label, luck = self._rng.choice("123457AB"), self._rng.random()
        if luck < 0.15:
            return f"{english} {label}", self._rng.choice([f"{label}号{chinese}", chinese + label])
        before = self._entry("adjective") if luck < 0.25 else ("", "")
        return f"{before[0]} {english}".strip(), before[1] + chinese

    def _number(self) -> Pair:
        if self._rng.random() < 0.3:
            return self._rng.choice(list(_NUMBERS.items()))
        digits = str(self._rng.randint(1, 30) * self._rng.choice([1, 1, 1, 10, 100]))
        return digits, digits

    def _task(self, form: str) -> Pair:
        row = self._rng.choice(rows("tasks", self._split))
        if (
            self._rng.random() < 0.35 and row[4] in row[0] and row[6] in row[5]
        ):  # the same chore, done to something else
            other = self._entry(self._rng.choice(["goods", "object", "place"]))
            row = [cell.replace(row[4], other[0]) for cell in row[:5]] + [
                cell.replace(row[6], other[1]) for cell in row[5:]
            ]
        english = row[_TASK_FORMS.index(form)]
        return english.replace(" the ", " ") if self._rng.random() < 0.25 else english, row[6 if form == "key" else 5]

    def fill(self, slot: str, form: str) -> Pair:
        rng, name = self._rng, slot.rstrip("2").removeprefix("not")
        if name in ("thing", "value"):
            name = rng.choice(["item", "person", "firm", "firm", "object" if name == "thing" else "values"])
        if name == "item":
            return self._goods(form == "one")
        if name == "place":
            return self._place()
        if name in ("task", "parent", "topic"):
            return self._task("key" if name == "topic" else form)
        if name in ("n", "price"):
            english, chinese = self._number()
            unit = rng.choice(_MONEY) if name == "price" else rng.choice([*[("", "")] * 3, *[("", "个")] * 8, *_UNITS])
            return f"{english} {unit[0].strip()}".strip(), chinese + unit[1]
        if name == "measure":
            pack = rng.choice(_PACKS)
            return (f"{pack[0]} of", pack[1]) if rng.random() < 0.3 else ("", rng.choice(_MEASURE_WORDS))
        if name in ("prop", "object"):
            return self._entry("property" if name == "prop" else name)
        if name == "span":
            return self.listed("bare_spans" if form else "spans")
        if name not in (*_LISTS, "values"):
            raise ValueError(f"no slot {slot}")
        english, chinese = self.listed(_LISTS.get(name, name))
        return english, english if name in ("person", "who", "firm") and rng.random() < 0.15 else chinese
