"""The one declaration of the query language. The syntax check, the decoder's grammar and the docs come from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

# Kinds of node.
PLACE, PERSON, PROJECT, GOODS, TASK = "место", "человек", "проект", "товар", "задача"
ROW, FACT, THING = "остаток", "факт", "объект"
STOREROOM = "склад"

OPEN, STARTED, DONE = STATUSES = ("открыта", "в работе", "готова")
OVERDUE, ANY_STATUS = "просрочена", "любой"
LOW, NORMAL, HIGH = PRIORITIES = ("низкий", "обычный", "высокий")
RECEIPT, RETURN, SALE, ISSUE, WRITE_OFF, COUNT, MOVE = MOVEMENTS = (
    "приход", "возврат", "продажа", "выдача", "списание", "пересчёт", "перенос",
)  # fmt: skip
OUTGOING = "расход"

IT, NONE, ALL, ONE = "это", "нет", "все", "штука"
GREETING, THANKS, NO_COMMAND, OFF_TOPIC = REMARKS = ("приветствие", "благодарность", "не команда", "не по теме")

STOCK_COLUMNS = ("имя", "место", "количество", "единица", "минимум", "цена", "артикул", "годен_до")
TASK_COLUMNS = (
    "имя", "статус", "проект", "раздел", "исполнитель", "срок", "приоритет", "родитель", "описание", "повтор",
)  # fmt: skip
MOVE_COLUMNS = ("кто", "кому", "когда", "причина")


class Type(Enum):
    """What a call gives, and so which calls may follow it."""

    START = "начало"
    NODES = "вещи"
    MOVES = "движения"
    END = "итог"


@dataclass(frozen=True, slots=True)
class Slot:
    """What one argument may be."""

    words: tuple[str, ...] = ()
    """Constants with a meaning of their own."""
    open: bool = True
    """Whether any other text is allowed."""
    gaps: bool = False
    """Whether the parser may copy the text from several places in the sentence, as a title around its date."""
    property: bool = False
    """Whether the parser is offered the names of properties."""
    chains: tuple[Type, ...] = ()
    """What a chain may give, to stand here."""


@dataclass(frozen=True, slots=True)
class Function:
    """One signature. It takes `values` in order, or one dict with some of `keys`, or nothing."""

    name: str
    on: tuple[Type, ...]
    gives: Type
    help: str
    values: Mapping[str, Slot] = field(default_factory=dict)
    keys: Mapping[str, Slot] = field(default_factory=dict)
    changes: bool = False
    each: bool = False
    """Whether the chains among its arguments run once for every thing, which `Each()` then means."""

    @property
    def token(self) -> str:
        """Tells apart the signatures that share a name."""
        return f"{self.name}/{len(self.values)}"


def _one_of(*words: str) -> Slot:
    return Slot(words, open=False)


def _text(*keys: str) -> dict[str, Slot]:
    return dict.fromkeys(keys, Slot())


_NAME = Slot((IT,))
_TITLE = Slot((IT,), gaps=True)
_AMOUNT = Slot((ALL, "0", ONE))
_KIND = _one_of(GOODS, PLACE, STOREROOM, PERSON, PROJECT, TASK)
_COLUMN = Slot(tuple(dict.fromkeys((*STOCK_COLUMNS, *TASK_COLUMNS, *MOVE_COLUMNS, "внутри"))), property=True)
_VALUE = Slot((*STATUSES, OVERDUE, *PRIORITIES))
_MOVEMENT = _one_of(*MOVEMENTS, OUTGOING)
_ROWS = {"имя": _NAME, "место": _NAME}
_THINGS = {"type": _KIND, "имя": _NAME, **_text("внутри", "проект")}
_TASKS = {
    "имя": Slot(),
    "исполнитель": Slot((NONE,)),
    "статус": _one_of(*STATUSES, OVERDUE, ANY_STATUS),
    "срок": Slot((NONE,)),
    "приоритет": _one_of(*PRIORITIES),
    **_text("проект", "раздел", "родитель"),
}
_ANY_MOVE = {"количество": _AMOUNT, **_text("в_упаковке", "кто", "причина", "когда")}
_IN = {**_ANY_MOVE, **_text("цена", "сумма", "годен_до", "от")}
_OUT = {**_ANY_MOVE, **_text("цена", "сумма", "кому")}
_NEW = {
    "type": _KIND,
    "имя": _TITLE,
    "приоритет": _one_of(*PRIORITIES),
    **_text("исполнитель", "срок", "повтор", "проект", "раздел", "родитель", "описание", "внутри"),
    **_text("место", "единица", "цена", "минимум", "артикул"),
}
_CHANGED = {
    **_TASKS,
    "вид": _MOVEMENT,
    "имя": _TITLE,
    "количество": _AMOUNT,
    "свойство": _COLUMN,
    **_text("место", "куда", "цена", "кому", "когда", "значение", "вместо"),
}
_PAIR = {"свойство": _COLUMN, "значение": _VALUE}
_KEY = {"свойство": _COLUMN}

_START, _NODES, _BOTH = (Type.START,), (Type.NODES,), (Type.NODES, Type.MOVES)
NODES, MOVES, END = Type.NODES, Type.MOVES, Type.END

# fmt: off
FUNCTIONS = (
    Function("MatchOne", _START, NODES, "the one thing that fits", keys=_THINGS),
    Function("Match", _START, NODES, "all things that fit", keys=_THINGS),
    Function("Stock", _START, NODES, "rows of stock; a place includes those inside it", keys=_ROWS),
    Function("Tasks", _START, NODES, "tasks, unfinished unless a status is given", keys=_TASKS),
    Function("About", _START, NODES, "the subject of facts, stored or not; alone, all that is known", {"имя": _NAME}),
    Function("Moves", _START, MOVES, "movements of stock",
             keys={"вид": _MOVEMENT, **_ROWS, **_text("кому", "кто", "когда")}),
    Function("Loans", _START, MOVES, "what people were issued and have not returned",
             keys={"имя": _NAME, **_text("кому")}),

    Function("child", _NODES, NODES, "the rows in a place, a project's tasks, a task's subtasks", keys={"имя": _NAME}),
    Function("And", _NODES, NODES, "these rows, and those of other goods or another place", keys=_ROWS),
    Function("Low", _NODES, NODES, "rows below their minimum"),
    Function("Out", _NODES, NODES, "rows at 0"),
    Function("ToOrder", _NODES, NODES, "the low rows, with the shortfall"),
    Function("Expiring", _NODES, NODES, "rows above 0 that expire by a date, or within 30 days", keys=_text("срок")),
    Function("Above", _NODES, NODES, "rows with more than this", {**_KEY, **_text("значение")}),
    Function("Below", _NODES, NODES, "rows with less than this", {**_KEY, **_text("значение")}),
    Function("Except", _NODES, NODES, "those that this does not fit", keys={**_TASKS, **_text("место")}),
    Function("Get", _BOTH, NODES, "a column's or property's values; a link can be followed further", _KEY),
    Function("Whose", _NODES, NODES, "the things whose property has this value", _KEY),

    Function("Sum", _BOTH, END, "the total quantity"),
    Function("Count", _BOTH, END, "how many different goods, tasks or other things"),
    Function("Worth", _BOTH, END, "the sum of quantity × price"),
    Function("NotEmpty", _BOTH, END, "whether there is any"),
    Function("Empty", _BOTH, END, "whether there is none"),
    Function("Max", _BOTH, END, "the largest value", _KEY),
    Function("Min", _BOTH, END, "the smallest value", _KEY),
    Function("Most", _BOTH, END, "the name with the largest value, or the commonest value", _KEY),
    Function("Least", _BOTH, END, "the name with the smallest value, or the rarest value", _KEY),
    Function("More", _NODES, END, "whether there is more than an amount, or than of other stock",
             keys={**_ROWS, **_text("количество")}),
    Function("Less", _NODES, END, "whether there is less", keys={**_ROWS, **_text("количество")}),
    Function("Enough", _NODES, END, "whether there is at least this much", _text("количество")),
    Function("Is", _NODES, END, "whether a property has this value", _PAIR),

    Function("Receive", _NODES, END, "book a receipt", keys=_IN, changes=True),
    Function("Return", _NODES, END, "book a return", keys=_IN, changes=True),
    Function("Sell", _NODES, END, "book a sale", keys=_OUT, changes=True),
    Function("Issue", _NODES, END, "book an issue", keys=_OUT, changes=True),
    Function("WriteOff", _NODES, END, "book a write-off", keys=_OUT, changes=True),
    Function("Recount", _NODES, END, "set the quantity", keys=_ANY_MOVE, changes=True),
    Function("Move", _NODES, END, "move some, or all", keys={**_ANY_MOVE, **_text("куда")}, changes=True),
    Function("Pack", _NODES, END, "remember how much a pack holds", keys=_text("единица", "количество"), changes=True),
    Function("Default", _NODES, END, "make a place the usual one for sales or receipts",
             {"вид": _one_of(SALE, RECEIPT)}, changes=True),
    Function("Cancel", _START, END, "reverse a movement", _text("номер"), changes=True),

    Function("Create", _START, END, "a new task, place, person, project or goods", keys=_NEW, changes=True),
    Function("Add", _NODES, END, "put goods in a place, or a task under a project or task",
             keys={**_NEW, **_IN}, changes=True),
    Function("Add", _NODES, NODES, "give a property one more value, or a column a new one", _PAIR, changes=True),
    Function("Set", _NODES, NODES, "replace a column's or property's value", _PAIR, changes=True),
    Function("Forget", _NODES, NODES, "clear a column or property", _KEY, changes=True),
    Function("Remove", _NODES, NODES, "drop one value of a property", _PAIR, changes=True),
    Function("ForgetAll", _NODES, END, "drop every fact about a thing", changes=True),
    Function("Delete", _NODES, END, "delete", changes=True),
    Function("Merge", _NODES, END, "merge into another thing of the same kind", _text("имя"), changes=True),
    Function("Synonym", _START, END, "give a thing another name", keys=_text("имя", "синоним"), changes=True),
    Function("Undo", _START, END, "take back the user's last change", changes=True),

    Function("Also", _START, END, "the last change again, with these arguments", keys=_CHANGED, changes=True),
    Function("Fix", _START, END, "the last change taken back and made anew", keys=_CHANGED, changes=True),
    Function("WhatAbout", _START, END, "the last question again, with these arguments", keys=_CHANGED),
    Function("Answer", _START, END, "the command that raised a question, completed", keys=_CHANGED, changes=True),
    Function("Help", _START, END, "examples of what to say"),
    Function("Nothing", _START, END, "a remark that asks for nothing", {"вид": _one_of(*REMARKS)}),
)

_SET = {"цепочка": Slot(open=False, chains=(NODES,))}
_CONDITION = {"цепочка": Slot(open=False, chains=(NODES, MOVES, END))}
_MEASURE = {"мера": Slot(chains=(NODES, END))}
_MEASURES = {**_MEASURE, "граница": _MEASURE["мера"]}
# The Russian decoder is offered FUNCTIONS alone: its weights are tied to their tokens.
NOT_OFFERED = (
    Function("Things", _START, NODES, "everything that has a fact, or is the value of one"),
    Function("Each", _START, NODES, "in a condition or a measure, the thing that it is asked of"),
    Function("Among", _NODES, NODES, "those that the chain gives too", _SET),
    Function("Without", _NODES, NODES, "those that the chain does not give", _SET),
    Function("Or", _NODES, NODES, "these, and those that the chain gives", _SET),
    Function("Where", _NODES, NODES, "those for which the chain gives something, or says yes", _CONDITION, each=True),
    Function("Over", _NODES, NODES, "those whose measure is more than the other", _MEASURES, each=True),
    Function("Under", _NODES, NODES, "those whose measure is less than the other", _MEASURES, each=True),
    Function("Equal", _NODES, NODES, "those whose two measures are equal", _MEASURES, each=True),
    Function("Top", _NODES, NODES, "those with the largest measure", _MEASURE, each=True),
    Function("Bottom", _NODES, NODES, "those with the smallest measure", _MEASURE, each=True),
    Function("Total", _NODES, END, "the sum of their measures", _MEASURE, each=True),
)
# fmt: on
BY_TOKEN = {function.token: function for function in (*FUNCTIONS, *NOT_OFFERED)}
LEANING = ("Also", "Fix", "WhatAbout", "Answer")
"""The functions that mean nothing without the turn before."""
KEY_ALIASES = {"name": "имя"}
