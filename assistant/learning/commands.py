"""Every command of this package. Each imports the libraries only when it runs."""

import click

from assistant.learning.lessons import lessons, teach, unteach
from assistant.learning.log import log, stats
from assistant.learning.review import review
from assistant.learning.training import corpus, learn

COMMANDS: list[click.Command] = [teach, lessons, unteach, log, stats, review, corpus, learn]
