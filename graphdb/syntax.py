"""Reading a program's text. Python's parser makes the tree, and only chains of declared calls get past here."""

import ast
import re
import unicodedata
import warnings
from collections.abc import Callable
from decimal import Decimal

from graphdb.errors import ProgramError
from graphdb.language import BY_TOKEN, KEY_ALIASES, Slot, Type
from graphdb.program import Call, Nested, Program, Statement, needs_each

LONGEST_PROGRAM = 10_000
LONGEST_CHAIN = 20
DEEPEST_CHAIN = 8
ONLY_READS = "вложенная цепочка может только читать данные"
STRAY_EACH = "Each() бывает только в условии или мере другого вызова"
_NAMES = {function.name for function in BY_TOKEN.values()}
_NOT_ABOUT_DATA = ("WhatAbout", "Help", "Nothing")
_PROGRAM_START = re.compile(r"\s*[A-Z][A-Za-z]*\(")
_UNREADABLE = re.compile("[\0\ud800-\udfff]")
_TOO_DEEP = "слишком глубокая вложенность"
_TOO_LONG = f"в цепочке больше {LONGEST_CHAIN} вызовов"
_NO_LITERAL = "аргументом может быть только строка или число"

Check = Callable[[Call, Type], Type]


def looks_like_program(text: str) -> bool:
    return _PROGRAM_START.match(text) is not None


def clean(text: str) -> str:
    """Text that is safe to store and to print: one line, with no control or invisible characters."""
    if not text.isprintable():
        text = "".join(
            char if char.isspace() or unicodedata.category(char) not in ("Cc", "Cf", "Cs") else "" for char in text
        )
    return " ".join(unicodedata.normalize("NFC", text).split())


def check_call(call: Call, receiver: Type) -> Type:
    """What the call gives. Raises ValueError, with the cause, if it is not allowed here."""
    if call.name not in _NAMES:
        raise ValueError(f"нет функции {call.name}")
    function = BY_TOKEN.get(call.token)
    if function is None or (call.pairs and not function.keys):
        raise ValueError(f"у {call.name} другие аргументы")
    if receiver not in function.on:
        raise ValueError(f"{call.name} здесь стоять не может")
    if len(dict(call.pairs)) < len(call.pairs):
        raise ValueError("ключ повторяется")
    for key, value in call.arguments.items():
        slot = function.keys.get(key) or function.values.get(key)
        if slot is None:
            raise ValueError(f"у {call.name} нет ключа «{key}»; есть {', '.join(function.keys)}")
        if not value:
            raise ValueError(f"«{key}» не может быть пустым")
        if isinstance(value, Nested):
            _check_nested(value.calls, key, slot)
        elif not slot.open and value not in slot.words:
            raise ValueError(f"«{key}» может быть только: {', '.join(slot.words) or 'цепочка вызовов'}")
    return function.gives


def check_chain(statement: Statement) -> Type:
    """What a chain gives. Raises ValueError, with the cause, if it is not well formed."""
    if len(statement) > LONGEST_CHAIN:
        raise ValueError(_TOO_LONG)
    receiver = Type.START
    for call in statement:
        receiver = check_call(call, receiver)
    return receiver


def _depth(statement: Statement) -> int:
    inner = [value.calls for call in statement for value in call.values if isinstance(value, Nested)]
    return 1 + max(map(_depth, inner), default=0)


def _check_nested(statement: Statement, key: str, slot: Slot) -> None:
    if not slot.chains:
        raise ValueError(_NO_LITERAL)
    if _depth(statement) > DEEPEST_CHAIN:
        raise ValueError(_TOO_DEEP)
    if check_chain(statement) not in slot.chains:
        raise ValueError(f"«{key}» не может кончаться вызовом {statement[-1].name}")
    if Program((statement,)).changes or statement[0].name in _NOT_ABOUT_DATA:
        raise ValueError(ONLY_READS)


def literal(value: object) -> str:
    """An argument as text. Raises ValueError for anything but a string or a finite number."""
    if isinstance(value, str):
        return clean(value)
    if (
        isinstance(value, int | float | Decimal)
        and not isinstance(value, bool)
        and value == value
        and -1e30 < value < 1e30
    ):
        return f"{Decimal(str(value)):f}"
    raise ValueError(_NO_LITERAL)


def parse(text: str, check: Check = check_call) -> Program:
    if len(text) > LONGEST_PROGRAM:
        raise ProgramError(f"программа длиннее {LONGEST_PROGRAM} знаков", column=LONGEST_PROGRAM + 1)
    if bad := _UNREADABLE.search(text):
        raise ProgramError("недопустимый знак", *_position(text, bad.start()))
    reader = _Reader(text, check)
    return Program(tuple(map(reader.statement, reader.tree().body)))


def _position(text: str, offset: int) -> tuple[int, int]:
    return text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)


class _Reader:
    def __init__(self, text: str, check: Check) -> None:
        self._source, self._check = text.strip(), check
        self._start = _position(text, len(text) - len(text.lstrip()))

    def _error_at(self, message: str, line: int = 1, column: int = 1) -> ProgramError:
        """Python allows no indent, but positions count from the text as it was given."""
        first_line, first_column = self._start
        return ProgramError(message, line + first_line - 1, column + (first_column - 1 if line == 1 else 0))

    def _error(self, message: str, node: ast.expr | ast.stmt) -> ProgramError:
        line, offset = node.lineno, node.col_offset
        if isinstance(node, ast.Attribute):  # point at the method, not at the start of the chain
            line, offset = node.end_lineno or line, (node.end_col_offset or 0) - len(node.attr.encode())
        before = self._source.encode().splitlines()[line - 1][:offset]
        return self._error_at(message, line, len(before.decode(errors="ignore")) + 1)

    def tree(self) -> ast.Module:
        try:
            with warnings.catch_warnings(action="ignore"):
                tree = ast.parse(self._source)
        except SyntaxError as error:
            cause = _TOO_DEEP if "nested" in error.msg else f"не разобрать запись ({error.msg})"
            raise self._error_at(cause, error.lineno or 1, error.offset or 1) from None
        except (RecursionError, MemoryError):
            raise self._error_at(_TOO_DEEP) from None
        if not tree.body:
            raise ProgramError("программа пуста")
        return tree

    def statement(self, node: ast.stmt) -> Statement:
        calls = self._chain(node.value if isinstance(node, ast.Expr) else node, depth=0)
        if needs_each(calls):
            raise self._error(STRAY_EACH, node)
        return calls

    def _chain(self, link: ast.expr | ast.stmt, depth: int) -> Statement:
        if depth > DEEPEST_CHAIN:
            raise self._error(_TOO_DEEP, link)
        chain: list[tuple[str, ast.Call]] = []
        while True:
            if not isinstance(link, ast.Call) or not isinstance(link.func, ast.Name | ast.Attribute):
                raise self._error("допустимы только цепочки вызовов", link)
            if len(chain) == LONGEST_CHAIN:
                raise self._error(_TOO_LONG, link)
            if isinstance(link.func, ast.Name):
                chain.append((link.func.id, link))
                break
            chain.append((link.func.attr, link))
            link = link.func.value
        calls, receiver = [], Type.START
        for name, written in reversed(chain):
            calls.append(self._call(name, written, depth))
            try:
                receiver = self._check(calls[-1], receiver)
            except ValueError as error:
                raise self._error(str(error), written.func) from None
        return tuple(calls)

    def _call(self, name: str, node: ast.Call, depth: int) -> Call:
        if node.keywords:
            raise self._error("именованных аргументов нет: передайте словарь", node.keywords[0].value)
        if len(node.args) == 1 and isinstance(table := node.args[0], ast.Dict):
            keys = [self._value(key or table) for key in table.keys]
            values = [self._value(value) for value in table.values]
            return Call(name, pairs=tuple(zip([KEY_ALIASES.get(key, key) for key in keys], values, strict=True)))
        function = BY_TOKEN.get(f"{name}/{len(node.args)}")
        nests = function is not None and any(slot.chains for slot in function.values.values())
        values = [
            Nested.of(self._chain(value, depth + 1)) if nests and isinstance(value, ast.Call) else self._value(value)
            for value in node.args
        ]
        return Call(name, tuple(values))

    def _value(self, node: ast.expr) -> str:
        try:
            return literal(node.value if isinstance(node, ast.Constant) else None)
        except ValueError as error:
            raise self._error(str(error), node) from None
