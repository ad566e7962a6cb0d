"""What is not given on the command line comes from the environment, and then from the config file."""

import getpass
import os
import re
import tomllib
from pathlib import Path

from platformdirs import user_config_path

from graphdb.errors import ZavhozError

KEYS = ("db", "user", "model", "log")
_PATHS = ("db", "model")
_SWITCH = dict.fromkeys(("on", "true", "yes", "1"), True) | dict.fromkeys(("off", "false", "no", "0"), False)
_PASSWORD = re.compile(r"(?<=:)(?!/)\S+(?=@)|(?<=password=)[^\s&]+", re.I)


def without_passwords(text: str) -> str:
    """For a message that may quote an address as it was typed."""
    return _PASSWORD.sub("***", text)


def config_file() -> Path:
    chosen = os.environ.get("ZAVHOZ_CONFIG")
    return Path(chosen).expanduser() if chosen else user_config_path("zavhoz", appauthor=False) / "config.toml"


def get(key: str) -> str | None:
    return os.environ.get(f"ZAVHOZ_{key.upper()}") or _read(config_file()).get(key)


def user() -> str:
    try:
        return get("user") or getpass.getuser()
    except (KeyError, OSError):  # a container's user may have no name
        raise ZavhozError("не узнать имя пользователя: укажите --user") from None


def logging() -> bool:
    """A value that is neither on nor off is an error: a person who meant «off» must not be logged."""
    value = (get("log") or "on").lower()
    if value not in _SWITCH:
        raise ZavhozError("настройка log (или ZAVHOZ_LOG) — это 'on' или 'off'")
    return _SWITCH[value]


def _read(file: Path) -> dict[str, str]:
    # A faulty file is an error. To go on without it would send a team's changes to a private database.
    try:
        found = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except OSError as error:
        if not os.path.lexists(file) and not os.environ.get("ZAVHOZ_CONFIG"):
            return {}
        raise ZavhozError(f"не прочитать настройки {file}: {error.strerror}") from None
    except ValueError as error:
        line = re.search(r"line (\d+)", str(error))
        place = f"{file}, строка {line[1]}" if line else file
        raise ZavhozError(f"ошибка в настройках {place}: нужен текст UTF-8 из строк вида db = 'путь'") from None
    for key, value in found.items():
        if key not in KEYS:
            raise ZavhozError(f"ошибка в настройках {file}: нет настройки «{key}», есть {', '.join(KEYS)}")
        if key == "log" and isinstance(value, bool):
            found[key] = value = str(value)
        if not isinstance(value, str) or not value.strip() or not value.isprintable():
            raise ZavhozError(f"ошибка в настройках {file}: «{key}» — это непустой текст в одинарных кавычках")
        if key in _PATHS and not re.search("[:=]", value):
            found[key] = str(file.parent / os.path.expanduser(value))
    return found
