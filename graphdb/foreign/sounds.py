"""Names across scripts, by their sound: Pyotr and 彼得 are Пётр."""

import re
from collections import defaultdict
from functools import cache, lru_cache
from importlib.resources import files

from graphdb.foreign import chinese, english
from graphdb.foreign.wordlists import rewritten
from graphdb.russian.variants import first_names
from graphdb.russian.words import fold

_IN_LATIN = str.maketrans({
    **dict(zip("абвгдезийклмнопрстуфхцыэ", "abvgdeziiklmnoprstufhsie", strict=True)),
    "ж": "zh", "ч": "ch", "ш": "sh", "щ": "sh", "ю": "iu", "я": "ia", "ь": "", "ъ": "",
})  # fmt: skip
# What the systems of transliteration differ in.
_SPELLINGS = (
    ("shch|sch", "sh"), ("tch", "ch"), ("kh", "h"), ("ph", "f"),
    ("th", "t"), ("ck|q", "k"), ("x", "ks"), ("w|ff$", "v"),
    ("t[sz]|c(?=[eiy])", "s"), ("c(?!h)", "k"), ("[jy]", "i"), ("oo|ou", "u"), ("i+[eo]", "e"), (r"(.)\1+", r"\1"),
    ("(?<=..)er$", "r"), ("(?<=...)e$", ""),
)  # fmt: skip
# What each part of a Chinese syllable may stand for, in the letters that `sound` leaves.
_INITIALS = {
    "b": "[bp]", "p": "[bp]", "f": "[fv]", "d": "[dt]",
    "t": "[dt]", "l": "[lr]", "g": "[gkh]", "k": "[kg]", "h": "[hg]",
    "j": "(?:[gkdtsz]|[cz]h)", "q": "(?:ch|[kts])", "x": "(?:sh?|h)", "zh": "d?[zc]h", "ch": "[cs]h", "sh": "sh?",
    "r": "(?:zh|r)", "z": "[zs]", "c": "s", "s": "[sz]", "w": "[vu]?", "y": "i?",
}  # fmt: skip
_VOWELS = {
    "a": "i?a", "ia": "(?:i?a|e)", "ai": "[ae]i?", "ao": "(?:o|a[uvo])", "iao": "(?:e|i?o)", "e": "[eo]?i?",
    "ei": "(?:ei?|i)", "i": "[ie]?", "ie": "ei?",
    "o": "[oe]", "uo": "[oe]", "ou": "[ou]", "u": "[uo]?", "iu": "i?u",
    "ue": "[eo]",
}  # fmt: skip
_WHOLE_SYLLABLES = {"er": "e?[lr]", "yi": "(?:i|(?<=.))", "ye": "(?:e|(?<=.))", "ai": "(?:e|ai)"}


@lru_cache(maxsize=50_000)
def sound(word: str) -> str:
    """One spelling for a folded Russian word and for its usual Latin ones."""
    return rewritten(word.translate(_IN_LATIN), _SPELLINGS)


@cache
def _readings() -> dict[str, str]:
    lines = files(__package__).joinpath("pinyin.txt").read_text(encoding="utf-8").splitlines()
    return {char: line.split()[0] for line in lines if line[0] != "#" for char in line.split()[1]}


def pinyin(text: str) -> list[str]:
    return [_readings().get(char, "?") for char in text]


def _syllable(syllable: str) -> str:
    found = re.fullmatch(r"([zcs]h|[^aeiouv]?)([aeiouv]+)(ng?)?", syllable)
    if syllable in _WHOLE_SYLLABLES or not found:
        return _WHOLE_SYLLABLES.get(syllable, "#")
    initial, vowel, nasal = found.groups()
    return _INITIALS.get(initial, initial) + _VOWELS.get(vowel, vowel) + ("[nm]?" if nasal else "")


@lru_cache(maxsize=2_000)
def transcribed(text: str) -> re.Pattern[str]:
    """Matches the sounds that Chinese characters may transcribe, each on a line of its own."""
    return re.compile(rf"^(?=...){''.join(map(_syllable, pinyin(text)))}[ir]?$", re.MULTILINE)


@cache
def _full_names() -> dict[str, set[str]]:
    table: dict[str, set[str]] = defaultdict(set)
    for full, _, shorts in first_names():
        for name in (full, *shorts):
            table[sound(fold(name))].add(sound(fold(full)))
    for name, full in english.FIRST_NAMES.items():
        table[sound(name)].add(sound(full))
    return dict(table)


@cache
def _first_name_lines() -> str:
    return "\n".join(_full_names())


def full_names(spoken: str) -> set[str]:
    """The sounds of the full first names that a sound may be short for."""
    return _full_names().get(spoken, set())


def first_names_in(text: str) -> set[str]:
    """The sounds of the first names that Chinese characters transcribe."""
    if text in chinese.FIRST_NAMES:
        return {sound(chinese.FIRST_NAMES[text])}
    return set(transcribed(text).findall(_first_name_lines()))
