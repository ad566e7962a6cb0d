"""The keys of a name index, by what an English or Chinese word may have in common with them."""

from collections import defaultdict
from collections.abc import Iterable
from weakref import WeakKeyDictionary

from graphdb.foreign import sounds
from graphdb.foreign.detection import has_han
from graphdb.foreign.forms import bases
from graphdb.foreign.text import simplified
from graphdb.names import Name, NameIndex
from graphdb.owners import Owners, in_all

AS_WRITTEN = "!"
"""Marks a key that matches a stored word only as it is written: Иванов is a lemma of Иванова, but is not her."""
_LONGEST_PERSONAL_NAME = 7


class Spellings:
    """An index only ever gains keys, so these tables are extended and never rebuilt."""

    def __init__(self) -> None:
        self.latin: dict[str, set[str]] = defaultdict(set)
        """By their plain forms."""
        self._han: dict[str, dict[str, str]] = defaultdict(dict)
        """By each of their characters, with their simplified spelling."""
        self._short_han: dict[str, str] = {}
        self._unsounded: list[str] = []
        self._sounds: dict[str, set[str]] = defaultdict(set)
        self._short_for: dict[str, set[str]] = defaultdict(set)
        self._lines = ""
        self._seen = 0

    def extend(self, keys: list[str]) -> None:
        for key in filter(str.isalpha, keys[self._seen :]):
            if has_han(key):
                spelling = simplified(key)
                for char in spelling:
                    self._han[char][key] = spelling
                if len(key) <= _LONGEST_PERSONAL_NAME:
                    self._short_han[key] = spelling
                continue
            self._unsounded.append(key)
            for base in bases(key, verbs=True) if key.isascii() else ():
                self.latin[base].add(key)
        self._seen = len(keys)

    def holders(self, index: NameIndex, variant: Name) -> Owners:
        """The things with a name that may hold all these words."""
        groups = []
        for word in variant:
            keys = [key.removeprefix(AS_WRITTEN) for key in word]
            keys += [other for key in keys for other in (*self.latin.get(key, ()), *self._han.get(key, ()))]
            groups.append(index.holding(tuple(dict.fromkeys(keys))))
            if not groups[-1]:
                return set()
        return in_all(groups)

    def _sound_all(self) -> None:
        if self._unsounded:
            for key in self._unsounded:
                self._sounds[sounds.sound(key)].add(key)
                for full in sounds.full_names(sounds.sound(key)):
                    self._short_for[full].add(key)
            self._unsounded, self._lines = [], "\n".join(self._sounds)

    def _with_sounds(self, spoken: Iterable[str], personal: bool) -> set[str]:
        found = {key for one in spoken for key in self._sounds.get(one, ())}
        fulls = [full for one in spoken for full in sounds.full_names(one)] if personal else []
        return found.union(*(self._short_for.get(full, ()) for full in fulls))

    def sounding_like(self, word: str, personal: bool) -> set[str]:
        """The stored words that are this one in another script. `personal` lets Dima be Дмитрий, and Wang be 王."""
        self._sound_all()
        if has_han(word):
            spoken = {sounds.sound("".join(sounds.pinyin(word)))}
            if len(word) > 1:
                spoken |= {*sounds.transcribed(word).findall(self._lines), *sounds.first_names_in(word)}
            return self._with_sounds(spoken, personal)
        found = self._with_sounds({sounds.sound(word)}, personal)
        for name in self._short_han.values():
            parts = (name, name[:1], name[1:]) if personal else (name,)
            found.update(part for part in parts if "".join(sounds.pinyin(part)) == word)
            if personal and len(name) > 1 and sounds.transcribed(name).match(sounds.sound(word)):
                found.add(name)
        return found


_TABLES: WeakKeyDictionary[NameIndex, Spellings] = WeakKeyDictionary()


def spellings_of(index: NameIndex) -> Spellings:
    if index not in _TABLES:
        _TABLES[index] = Spellings()
    _TABLES[index].extend(index.spellings(numbers=False))
    return _TABLES[index]
