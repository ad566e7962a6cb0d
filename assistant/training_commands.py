"""`zavhoz train` and `zavhoz evaluate`. They need the `train` extra, and import it only when they run."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from graphdb.errors import ZavhozError

if TYPE_CHECKING:
    from parser.rows import Row

_REPEATS = 20
"""Of a team's question, so that it is not lost among the generated ones."""
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_OWN_FILES = {
    "russian": ("vectors", "off_topic", "start", "corpus"),
    "masp": ("parallel", "dictionary", "start", "corpus"),
}
_parser_option = click.option(
    "--parser", type=click.Choice(list(_OWN_FILES)), default="russian", help="Русский (по умолчанию) или MASP."
)


@contextmanager
def train_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ZavhozError(f'нет пакета {error.name}. В папке проекта выполните: pip install ".[train]"') from None


def _adjusted(recipe: Any, sentences: int | None, epochs: int | None, seed: int, settings: tuple[str, ...]) -> Any:
    try:
        fields = {key: json.loads(value) for key, value in (pair.split("=", 1) for pair in settings)}
        config = replace(recipe.config, **fields)
    except (TypeError, ValueError) as error:
        raise click.BadParameter(str(error), param_hint="--set") from None
    schedule = replace(recipe.schedule, epochs=epochs or recipe.schedule.epochs, seed=seed)
    return replace(recipe, config=config, schedule=schedule, sentences=sentences or recipe.sentences)


def _own_rows(files: dict[str, Path], russian: bool) -> "list[Row]":
    """The train part of a corpus that `zavhoz corpus` wrote."""
    from parser import rows

    found = rows.read(files["corpus"]) if "corpus" in files else []
    return [row for row in found if row.split == "train" and (row.language == "ru") == russian]


def _train_russian(folder: Path, files: dict[str, Path], *options: Any) -> float:
    from parser.russian import pretrained, tuning
    from parser.russian.train import Recipe, train
    from parser.tuning import Effort

    recipe = _adjusted(Recipe(), *options)
    lines = files["off_topic"].read_text(encoding="utf-8").splitlines() if "off_topic" in files else []
    vectors = pretrained.prune(pretrained.read(files["vectors"])) if "vectors" in files else None
    rows, seed = _own_rows(files, russian=True), recipe.schedule.seed
    donors = tuning.generated_sentences("train", seed, min(recipe.sentences, Effort().general) if rows else 0)
    own = tuning.varied(rows, donors, Effort().each(len(rows)), seed)
    return train(folder, recipe, vectors, [line for line in lines if line.strip()], files.get("start"), own)


def _train_masp(folder: Path, files: dict[str, Path], *options: Any) -> float:
    from parser.masp import product
    from parser.masp.train import Recipe, train
    from parser.masp.tuning import question_of

    recipe = _adjusted(Recipe(), *options)
    corpus = product.corpus(recipe.sentences, recipe.schedule.seed, files.get("parallel"), files.get("dictionary"))
    own = [[question_of(row)] for row in _own_rows(files, russian=False)] * _REPEATS
    return train(folder, recipe, replace(corpus, train=[*corpus.train, *own]), files.get("start"))


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@_parser_option
@click.option("--sentences", type=click.IntRange(100), help="Сколько предложений породить.")
@click.option("--epochs", type=click.IntRange(1), help="Сколько раз их пройти.")
@click.option("--seed", type=click.IntRange(0), default=0, help="Зерно случайных чисел.")
@click.option("--set", "settings", multiple=True, metavar="ПОЛЕ=ЗНАЧЕНИЕ", help="Настройка сети: clocks=false.")
@click.option("--vectors", type=_FILE, help="Русский: свои векторы слов (word2vec, fastText или navec).")
@click.option("--off-topic", type=_FILE, help="Русский: ещё предложения не по теме, по одному в строке.")
@click.option("--start", type=_FILE, help="Начать с весов этой контрольной точки.")
@click.option("--corpus", type=_FILE, help="Добавить корпус команды из zavhoz corpus.")
@click.option("--parallel", type=_FILE, help="MASP: параллельный текст, строки «английский<TAB>китайский».")
@click.option("--dictionary", type=_FILE, help="MASP: словарь в том же виде.")
def train(
    folder: Path,
    parser: str,
    sentences: int | None,
    epochs: int | None,
    seed: int,
    settings: tuple[str, ...],
    **paths: Any,
) -> None:
    """Обучить парсер и положить его в папку FOLDER. Повторный запуск продолжает прерванный."""
    files = {name: path for name, path in paths.items() if path is not None}
    if foreign := [name for name in files if name not in _OWN_FILES[parser]]:
        raise click.UsageError(f"--{foreign[0].replace('_', '-')} не для парсера {parser}")
    with train_extra():
        accuracy = (_train_masp if parser == "masp" else _train_russian)(
            folder, files, sentences, epochs, seed, settings
        )
    click.echo(f"Модель в {folder}. Дословно верно на отложенных шаблонах: {accuracy:.1%}.")


def _evaluate_russian(model: Path | None, split: str, count: int) -> tuple[list[tuple[str, Any, Any]], str]:
    from parser.russian import evaluation, runtime

    report = evaluation.evaluate(runtime.load(model or runtime.SHIPPED), split, count)
    errors = [(f"{example.text}  ({example.frame})", example.program, found) for example, found in report.errors]
    return errors, f"исполнение {report.execution:.1%}, дословно {report.exact:.1%}, BLEU {report.bleu:.1f}"


def _evaluate_masp(model: Path | None, split: str, count: int) -> tuple[list[tuple[str, Any, Any]], str]:
    from parser.masp import product, runtime
    from parser.masp.terms import pretty

    report = product.evaluate(runtime.load(model or runtime.SHIPPED), split, count)
    errors = [(asked.text, pretty(asked.term or ""), pretty(found or "")) for asked, found in report.errors]
    exact = ", ".join(f"{language} {share:.1%}" for language, share in report.exact.items())
    return errors, f"дословно: {exact}; переводы отличены от случайных пар: {report.pairs:.1%}"


@click.command()
@_parser_option
@click.option("--model", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Папка своей модели.")
@click.option("--split", type=click.Choice(["dev", "test"]), default="dev", help="Какие отложенные шаблоны взять.")
@click.option("--sentences", type=click.IntRange(2), default=2_000, help="Сколько предложений породить.")
@click.option("--show", type=click.IntRange(0), default=0, metavar="N", help="Показать первые N ошибок.")
def evaluate(parser: str, model: Path | None, split: str, sentences: int, show: int) -> None:
    """Измерить парсер на отложенных шаблонах."""
    with train_extra():
        errors, figures = (_evaluate_masp if parser == "masp" else _evaluate_russian)(model, split, sentences)
    for text, wanted, found in errors[:show]:
        click.echo(f"{text}\n    нужно: {wanted}\n    вышло: {found}")
    click.echo(figures)
