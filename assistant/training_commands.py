"""`zavhoz train` and `zavhoz evaluate`. They need the `train` extra, and import it only when they run."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click

from graphdb.errors import ZavhozError

_EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@contextmanager
def _train_extra() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise ZavhozError(f'нет пакета {error.name}. В папке проекта выполните: pip install ".[train]"') from None


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--sentences", type=click.IntRange(100), help="Сколько предложений породить.")
@click.option("--epochs", type=click.IntRange(1), help="Сколько раз их пройти.")
@click.option("--seed", type=click.IntRange(0), help="Зерно случайных чисел.")
@click.option("--vectors", type=_EXISTING_FILE, help="Свои векторы слов: word2vec, fastText или navec.")
@click.option("--off-topic", type=_EXISTING_FILE, help="Ещё предложения не по теме, по одному в строке.")
@click.option("--start", type=_EXISTING_FILE, help="Начать с весов этой контрольной точки.")
@click.option(
    "--set", "settings", multiple=True, metavar="ПОЛЕ=ЗНАЧЕНИЕ", help="Поле настроек сети, например clocks=false."
)
def train(
    folder: Path, sentences: int | None, epochs: int | None, seed: int | None, vectors: Path | None,
    off_topic: Path | None, start: Path | None, settings: tuple[str, ...],
) -> None:  # fmt: skip
    """Обучить русский парсер и положить его в папку FOLDER. Повторный запуск продолжает прерванный."""
    with _train_extra():
        from parser.russian import pretrained
        from parser.russian.train import Recipe, train

    recipe = Recipe()
    try:
        config = replace(
            recipe.config, **{key: json.loads(value) for key, value in (pair.split("=", 1) for pair in settings)}
        )
    except (TypeError, ValueError) as error:
        raise click.BadParameter(str(error), param_hint="--set") from None
    schedule = replace(recipe.schedule, epochs=epochs or recipe.schedule.epochs, seed=seed or recipe.schedule.seed)
    recipe = replace(recipe, config=config, schedule=schedule, sentences=sentences or recipe.sentences)
    outside = [line for line in off_topic.read_text(encoding="utf-8").splitlines() if line.strip()] if off_topic else []
    accuracy = train(folder, recipe, pretrained.prune(pretrained.read(vectors)) if vectors else None, outside, start)
    click.echo(
        f"Верно на отложенных шаблонах: {accuracy:.1%}. Чтобы пользоваться моделью, задайте ZAVHOZ_MODEL={folder}"
    )


@click.command()
@click.option(
    "--model", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Папка модели; иначе встроенная."
)
@click.option(
    "--split",
    type=click.Choice(["dev", "test"]),
    default="dev",
    show_default=True,
    help="Какие отложенные шаблоны взять.",
)
@click.option(
    "--sentences", type=click.IntRange(1), default=2_000, show_default=True, help="Сколько предложений породить."
)
@click.option("--show", type=click.IntRange(0), default=0, metavar="N", help="Показать первые N ошибок.")
def evaluate(model: Path | None, split: str, sentences: int, show: int) -> None:
    """Измерить парсер на отложенных шаблонах: точность исполнения и BLEU."""
    with _train_extra():
        from parser.russian import evaluation, runtime

    report = evaluation.evaluate(runtime.load(model or runtime.SHIPPED), split, sentences)
    for example, program in report.errors[:show]:
        click.echo(f"{example.text}  ({example.frame})\n    нужно: {example.program}\n    вышло: {program}")
    click.echo(f"исполнение {report.execution:.1%}, дословно {report.exact:.1%}, BLEU {report.bleu:.1f}")
