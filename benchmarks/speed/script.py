"""What is said. Names and amounts differ from round to round, so that caches do not flatter."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from benchmarks.speed.shops import Shop
from graphdb.russian.inflection import inflect


@dataclass(frozen=True, slots=True)
class Line:
    kind: str
    text: str
    status: str = "answer"
    """What the reply should be, after «да» if one is asked for."""


def _stock(shop: Shop, rng: Random) -> Iterator[Line]:
    goods, other, mistyped, english, chinese = rng.sample(shop.goods, 5)
    name, typo = (inflect(each.russian, "gent", "plur") for each in (goods, mistyped))
    yield Line("receipt", f"привезли {rng.randrange(25, 31)} {name}", "done")
    yield Line("correction", f"нет, {rng.randrange(15, 20)}", "done")
    yield Line("sale", f"продали {rng.randrange(5, 10)} {name}", "done")
    yield Line("move", f"перенеси 5 {name} на стеллаж {2 if goods.place == 'стеллаж 1' else 1}", "done")
    yield Line("undo", "отмени", "done")
    yield Line("how many", f"сколько у нас {inflect(other.russian, 'gent', 'plur')}?")
    yield Line("follow-up", "а в подсобке?")
    yield Line("where", f"где лежит {other.russian}?")
    yield Line("typo", f"сколько у нас {typo[:2]}{typo[1:]}?")
    yield Line("history of goods", f"сколько продали {name} за год?")
    yield Line("English: how many", f"How many {english.english} do we have?")
    yield Line("Chinese: how many", f"{chinese.chinese}还有多少？")


def _facts(shop: Shop, rng: Random) -> Iterator[Line]:
    yield Line("new fact", f"запомни: телефон Ромашки 555-{rng.randrange(10, 99)}-{rng.randrange(10, 99)}", "done")
    yield Line("fact", f"кто поставляет {inflect(rng.choice(shop.goods[::10]).russian, 'accs', 'plur')}?")
    yield Line("program", f'Stock({{"имя":"{rng.choice(shop.goods).russian}"}}).Sum()')
    yield Line("off topic", f"какая погода будет {rng.randrange(1, 29)} мая в Москве?", "unknown")


def _surveys() -> Iterator[Line]:
    """Questions about everything at once. Their answers grow with the database."""
    yield Line("running low", "что заканчивается?")
    yield Line("expiring", "у чего истекает срок годности?")
    yield Line("in a place", "что лежит в подсобке?")
    yield Line("dearest", "какой товар самый дорогой?")
    yield Line("most of", "чего у нас больше всего?")
    yield Line("total worth", "на какую сумму у нас товара?")
    yield Line("a day's takings", "какая выручка была вчера?")
    yield Line("my tasks for a day", "что у меня на завтра?")
    yield Line("all tasks", "покажи все задачи")
    yield Line("English: running low", "What is running low?")
    yield Line("Chinese: tasks", "明天有什么任务到期？")


SURVEYS = {line.kind for line in _surveys()}


def lines(shop: Shop, rounds: int, seed: int = 0) -> list[Line]:
    rng, found = Random(seed), []
    for _ in range(rounds):
        title = rng.choice(shop.titles)
        found += [
            *_stock(shop, rng),
            Line("new task", f"напомни завтра {title.rpartition(' ')[0]} {rng.randrange(2000, 9000)}", "done"),
            Line("undo", "отмени", "done"),
            Line("finish task", f"закрой задачу {title}", "done"),
            Line("undo", "отмени", "done"),
            *_facts(shop, rng),
            *_surveys(),
        ]
    return found
