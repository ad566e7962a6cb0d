"""Fixed phrases, and the wording of questions, refusals and confirmations."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import Any

from dialogs.russian import wording
from dialogs.russian.wording import amount, bullets, column_name, how_many
from graphdb.context import Doubt, Pending
from graphdb.errors import Question, Stop
from graphdb.graph import SECTION
from graphdb.language import GOODS, GREETING, IT, NO_COMMAND, OFF_TOPIC, PERSON, PLACE, PROJECT, TASK, THANKS
from graphdb.program import Program
from graphdb.russian.inflection import counted, inflect
from graphdb.russian.lexicon import MEASURES, PIECES
from graphdb.russian.words import fold

EMPTY_LINE = "Строка пуста. Спросите «что ты умеешь?», и я покажу примеры."
TOO_LONG = "Строка длиннее {limit} знаков, я её не читал. Разбейте её на части."
BAD_PROGRAM = "Ошибка в программе: {error}."
NOT_SAVED = "Ничего не изменено: {error}."
NO_CHANGE = "Так уже и записано, менять нечего."
DECLINED = "Хорошо, ничего не записываю."
DROPPED = "Не записано: «{said}»."
REMARKS = {
    GREETING: "Здравствуйте! Расскажите, что пришло или ушло, или спросите об остатках и задачах.",
    THANKS: "Пожалуйста!",
    NO_COMMAND: "Это не похоже на команду или свершившийся факт, поэтому ничего не записываю.",
    OFF_TOPIC: "Я веду только запасы, задачи и заметки.",
}
HELP = """Я веду запасы, задачи и заметки. Пишите как есть, например:
  Запасы:   привезли 10 пачек бумаги в кабинет · выдал Олегу удлинитель · сахара осталось 2 кг
            сколько у нас бумаги? · где удлинитель? · что пора заказать?
  Задачи:   поручи Олегу вызвать мастера к среде · мастера вызвали · что у меня на завтра?
  Заметки:  запомни: код домофона 2580 · какой код домофона?
  Поправки: отмени · нет, не 10, а 12"""

_YES = (
    "да|ага|угу|ок|окей|ok|yes|y|д|верно|точно|конечно|подтверждаю|давай|именно|так|правильно|хорошо|ладно|"
    r"записывай|запиши|делай|создай|создавай|\+"
)
_NO = (
    "нет|не|неа|no|n|н|отмена|отбой|стоп|не надо|не нужно|неверно|не то|не записывай|забудь|никакой|никакую|"
    "передумал|передумала|-"
)
_POLITE = "все|пожалуйста|спасибо|это|ну"

# What to suggest when a sentence is not understood, by the function that the parser leant towards.
_SUGGESTIONS = {
    "Receive": "записать приход («пришло 5 коробок бумаги»)",
    "Sell": "записать продажу («продали 2 лампы»)",
    "Issue": "записать выдачу («выдал Олегу 2 лампы»)",
    "WriteOff": "списать («спиши 2 лампы в брак»)",
    "Recount": "поправить остаток («ламп осталось 7»)",
    "Move": "перенести («перенеси 3 лампы в зал»)",
    "Sum": "узнать остаток («сколько ламп?»)",
    "Create": "завести задачу («надо вызвать мастера до среды»)",
    "MatchOne": "изменить задачу («закрой задачу про мастера»)",
    "Tasks": "показать задачи («мои задачи»)",
    "About": "запомнить факт («запомни: код домофона 2580»)",
    "Moves": "показать историю («что продали сегодня?»)",
}
_NO_SUCH = {
    GOODS: "товара", PLACE: "места", PERSON: "человека", PROJECT: "проекта", TASK: "задачи",
    SECTION: "раздела", None: "ничего с названием",
}  # fmt: skip
_UNIT_WORDS = {PIECES: "штука", "уп": "упаковка"}
_WHICH_ONE = {GOODS: "О каком товаре речь?", TASK: "О какой задаче речь?", PLACE: "О каком месте речь?"}


def yes_or_no(line: str) -> bool | None:
    text = " ".join(re.sub(r"[.,!)]|(?<=\w)-", " ", fold(line)).split())
    for verdict, words in ((False, _NO), (True, _YES)):
        if re.fullmatch(f"(?:(?:{_POLITE}) )?(?:{words})(?: (?:{words}|{_POLITE})){{0,3}}", text):
            return verdict
    return None


def not_understood(nearest: Sequence[Program], line: str | None, dropped: Pending | None) -> str:
    names = [call.name for program in nearest for call in reversed(program.statements[0])]
    ideas = list(dict.fromkeys(_SUGGESTIONS[name] for name in [*names, "Sum", "Create"] if name in _SUGGESTIONS))[:2]
    opening = (
        f"Не понял строку «{line}», поэтому из списка ничего не записано." if line else "Не понял, ничего не меняю."
    )
    text = f"{opening} Могу {' или '.join(ideas)}. Больше примеров: «что ты умеешь?»"
    return f"{DROPPED.format(said=dropped.said)}\n{text}" if dropped and dropped.program.changes else text


def _similar(names: Sequence[str]) -> str:
    return f" Есть похожее: {', '.join(f'«{name}»' for name in names)}." if names else ""


def _not_enough(goods: str, place: str, have: Any, want: Any, unit: str) -> str:
    state = f"числится только {amount(have, unit)}, а нужно {amount(want, unit)}" if have else "числится 0"
    where = f"{goods} {wording.at(place)}"
    example = f"{where}: по факту {amount(want or 5, unit)}"
    return f"{wording.sentence(f'{where}: {state}')} Если на деле больше, сначала поправьте остаток: «{example}»."


def _units(unit: str) -> str:
    """As after «сколько»: штук, мешков, кг."""
    return unit if unit in MEASURES else inflect(_UNIT_WORDS.get(unit, unit), "gent", "plur")


def _pack_size(goods: str, pack: str, unit: str) -> str:
    outer = f"1 {pack}" if pack in MEASURES else inflect(_UNIT_WORDS.get(pack, pack), "loct")
    return f"{wording.sentence(f'{goods}:')} сколько {_units(unit)} в {outer}? Я запомню."


def _not_there(goods: str, place: str | None, elsewhere: list[str]) -> str:
    text = f"Товар «{goods}» {wording.at(place) if place else 'нигде'} не числится."
    return f"{text} Он есть {wording.listing([wording.at(name) for name in elsewhere])}." if elsewhere else text


Wording = str | Callable[..., str]
_STOPS: dict[str, Wording] = {
    # Questions.
    "which": lambda name, count: "Что именно?" if name == IT else f"Уточните, что значит «{name}»:",
    "untranslated": "Не знаю, как здесь называется «{name}». Что это?",
    "no_subject": lambda kind: _WHICH_ONE.get(kind, "О чём речь?"),
    "no_title": "Что нужно сделать? Напишите название задачи.",
    "no_name": "Как назвать?",
    "no_amount": lambda goods, unit: wording.sentence(f"{goods}: сколько {_units(unit)}?"),
    "from_where": "Откуда? Товар «{goods}» лежит в нескольких местах.",
    "to_where": "Куда записать товар «{goods}»?",
    "where": "Где именно? Товар «{goods}» лежит в нескольких местах.",
    "pack_size": _pack_size,
    "bad_amount": "Не разобрал количество «{text}». Сколько?",
    "bad_price": "Не разобрал цену «{text}». Сколько рублей?",
    "bad_date": "Не разобрал дату «{text}». Какой это день?",
    "bad_repeat": "Не разобрал «{text}». Как часто повторять?",
    "bad_number": "Не разобрал номер «{text}». Какой номер у движения?",
    # Refusals.
    "unknown": lambda kind, name, similar: f"В базе нет {_NO_SUCH.get(kind, 'записи')} «{name}».{_similar(similar)}",
    "not_enough": _not_enough,
    "not_there": _not_there,
    "same_place": lambda goods, place: f"Товар «{goods}» и так {wording.at(place)}.",
    "exists": "«{name}» в базе уже есть.",
    "name_taken": "«{name}» в базе уже есть. Если это одно и то же, скажите: «объедини {old} и {name}».",
    "same_thing": "Это одно и то же: «{name}».",
    "loop": lambda kind, name: (
        f"Так нельзя: задача «{name}» окажется внутри самой себя."
        if kind == TASK
        else f"Так нельзя: место «{name}» окажется внутри самого себя."
    ),
    "place_in_use": lambda place, count: (
        f"Место «{place}» не пусто: там {how_many(count, 'позиция')}. Сначала перенесите или спишите товар."
    ),
    "units_differ": lambda units: f"Единицы не переводятся одна в другую: {', '.join(dict.fromkeys(units))}.",
    "inexact": "Такое количество не выразить точно в единицах товара «{goods}» ({unit}).",
    "negative": "Число «{text}» отрицательное. Чтобы уменьшить остаток, скажите «спиши…».",
    "zero_amount": "Количество равно нулю, записывать нечего.",
    "too_large": "Слишком большое количество.",
    "future": lambda day: f"Эта дата ещё не наступила: {wording.day(day)}.",
    "bad_pack": "Не понял размер упаковки. Скажите, например: «в коробке 12 ламп».",
    "bad_value": lambda column, allowed: f"В поле «{column}» можно записать только: {', '.join(allowed)}.",
    "cannot_clear": lambda column: f"Поле «{column_name(column)}» не может быть пустым.",
    "bad_key": lambda key: f"Здесь нет поля «{column_name(key)}».",
    "no_column": lambda column: f"Здесь нет поля «{column_name(column)}».",
    "no_fact": "Про «{name}» такого не записано.",
    "nothing_fits": "Под это условие ничего не подходит.",
    "no_children": "Вложенное бывает только у места, проекта или задачи.",
    "not_one_row": "Назовите один товар.",
    "only_for_stock": "Это можно спросить только о товарах.",
    "only_for_place": "Назовите одно место.",
    "not_for_history": "С историей движений так нельзя.",
    "no_movement": "Движения № {number} нет.",
    "cancelled_already": "Движение № {number} уже отменено или само является отменой.",
    "cancel_gone": "Движение № {number} не отменить: его товар или место удалены.",
    "nothing_to_undo": "Отменять нечего: ваших изменений не осталось.",
    "undo_blocked": "Отменить нельзя: после вас запись «{name}» уже меняли.",
    "recounted": "Отменить нельзя: после этого товар «{goods}» пересчитали (движение № {number}).",
    "undo_in_line": "Отмена должна идти первой в строке.",
    "nothing_to_fix": "Не вижу, что исправлять. Повторите команду целиком.",
    "unclear_fix": "В прошлой команде было несколько строк. Уточните: «не 5, а 7», или отмените её и повторите.",
    "unclear_followup": "Не понял, к чему это относится. Повторите команду целиком.",
    "no_context": "Не понял, к чему это относится. Повторите команду целиком.",
}
_DOUBTS: dict[str, Wording] = {
    "unsure": "Не уверен, что понял правильно.",
    "unused_word": "Я не учёл слово «{word}».",
    "guessed": "Я понял «{typed}» как «{name}».",
    "other_goods": "«{typed}» — это «{name}»? Если нет, предложу новый товар.",
    "new_goods": lambda name, similar: f"Товара «{name}» ещё нет.{_similar(similar)}",
    "new_place": "Места «{name}» ещё нет.",
    "many_rows": lambda count: f"Это затронет {count} {counted('запись', Decimal(count), 'accs')}.",
    "same_amount": "Количество я взял из прошлой команды.",
    "couple": "«Пару» я понял как одну пару.",
    "fraction": "Получается дробное число штук.",
    "past_due": lambda day: f"Эта дата уже прошла: {wording.day(day)}.",
    "relabel": "Число останется прежним, сменится только единица.",
    "in_use": "На «{name}» ссылаются другие записи.",
    "merge": "Останется одно название: «{name}».",
}


def _worded(entry: Wording, details: dict[str, Any]) -> str:
    return entry.format(**details) if isinstance(entry, str) else entry(**details)


def stop(reason: Stop) -> str:
    text = _worded(_STOPS[reason.reason], reason.details)
    if isinstance(reason, Question) and reason.options:
        return f"{text}\n{bullets([option.label for option in reason.options], True, reason.details.get('count'))}"
    return text


def confirmation(lines: Sequence[str], doubts: Sequence[Doubt]) -> str:
    reasons = dict.fromkeys(_worded(_DOUBTS[doubt.reason], doubt.details) for doubt in doubts)
    return "\n".join([f"{' '.join(reasons)} Будет так:", *(f"  {line}" for line in lines), "Записать? (да/нет)"])
