"""How much an installation without extras takes on disk."""

import tomllib
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement

_ROOT = Path(__file__).parents[2]


def installed_megabytes() -> float:
    """Our packages, and the files that the libraries which they need have installed here."""
    project = tomllib.loads((_ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    files = {path for package in packages for path in (_ROOT / package).rglob("*")}
    needed, seen = list(project["project"]["dependencies"]), set()
    for requirement in map(Requirement, needed):
        if requirement.name not in seen and (not requirement.marker or requirement.marker.evaluate({"extra": ""})):
            seen.add(requirement.name)
            library = metadata.distribution(requirement.name)
            files.update(Path(file.locate()) for file in library.files or ())
            needed += library.requires or ()
    return sum(path.stat().st_size for path in files if path.is_file()) / 1e6
