"""What the person is told of an import."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from assistant.files import body, groups
from assistant.files.importing import Outcome
from assistant.files.sheet import Options, quoted
from dialogs.russian.wording import figure, how_many
from graphdb.language import GOODS, PERSON, PLACE, PROJECT
from graphdb.russian.words import fold
from graphdb.tables import Row, columns_of

_MOST_LISTED = 8
_NEW = {PLACE: "Новые места", PERSON: "Новые люди", PROJECT: "Новые проекты", GOODS: "Новые товары"}
_SKIPPED = {
    groups.PLACE: "Заголовки, принятые за места",
    groups.GROUP: "Пропущены как заголовки групп",
    groups.TOTAL: "Пропущены итоги",
    groups.FOOTER: "Пропущен текст под таблицей",
    body.HEADER: "Пропущены повторы шапки",
    "empty": "Пропущены строки без количества",
}


def _some(items: Sequence[str], separator: str = ", ") -> str:
    rest = len(items) - _MOST_LISTED
    return separator.join(items[:_MOST_LISTED]) + f" и ещё {rest}" * (rest > 0)


def _shown(value: Any) -> str:
    return "—" if value is None else figure(value) if isinstance(value, int | Decimal) else quoted(value)


def _example(table: str, before: Row | None, after: Row) -> str:
    columns, keys = columns_of(table)
    title = ", ".join(quoted(after[key]) for key in keys)
    rest = [column for column in columns if column not in keys and after[column] != (before or {}).get(column)]
    if before is None:
        return "; ".join([f"  + {title}", *(f"{column} {_shown(after[column])}" for column in rest)])
    changes = [f"{column} {_shown(before[column])} → {_shown(after[column])}" for column in rest]
    return f"  ~ {title}: {'; '.join(changes) or 'партии'}"


def _totals(rows: Sequence[Row]) -> list[str]:
    """What to check against the file's own totals."""
    counts, amounts = Counter[str](), defaultdict[str, Decimal](Decimal)
    for row in rows:
        counts[row["место"]] += 1
        amounts[row["место"]] += Decimal(row.get("количество") or 0)
    return [
        f"{quoted(place)} — {how_many(count, 'строка')}, количество {figure(amounts[place])}"
        for place, count in counts.items()
    ]


def describe(table: str, outcome: Outcome, options: Options) -> str:
    found, changes = outcome.extract, outcome.added + outcome.changed
    opening = "Пробный запуск, ничего не записано" if options.dry_run else "Готово"
    if not found.rows:
        lines = ["Под заголовком нет строк с данными, ничего не записано."]
    elif options.receipt:
        lines = [f"{opening}. Оприходовано строк: {len(found.rows)}, из них в новые позиции: {outcome.added}."]
    else:
        lines = [
            f"{opening}. Добавлено: {outcome.added}, изменено: {outcome.changed}, без изменений: {outcome.unchanged}."
        ]
    examples = [_example(table, *pair) for pair in outcome.examples if pair[0] or options.dry_run]
    rest = (changes if options.dry_run else outcome.changed) - len(examples)
    lines += [*examples, *[f"  …и ещё {rest}"] * (rest > 0)]
    if table == "stock" and found.rows:
        lines.append(f"В файле: {_some(_totals(found.rows), '; ')}.")
    lines += [f"{_NEW[kind]}: {_some(list(map(quoted, names)))}." for kind, names in outcome.new.items()]
    if outcome.repeats and not options.receipt:
        title = "Повторы сложены, цена взята из последнего" if table == "stock" else "Повторы пропущены"
        lines.append(f"{title}: {_some(outcome.repeats)}.")
    lines += [f"{_SKIPPED[role]}: {_some(rows)}." for role, rows in found.skipped.items()]
    if renamed := [f"{ours} ← {quoted(theirs)}" for ours, theirs in found.used.items() if ours != fold(theirs)]:
        lines.append(f"Столбцы: {', '.join(renamed)}.")
    if found.left_out:
        lines.append(f"Не взяты столбцы: {', '.join(map(quoted, found.left_out[:40]))}.")
    lines += found.notes
    if changes and not options.dry_run:
        lines.append("Чтобы отменить весь импорт, скажите «отмени».")
    return "\n".join(lines)
