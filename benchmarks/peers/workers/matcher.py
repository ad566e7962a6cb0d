"""hassil, matching a sentence against every template."""

from pathlib import Path

from hassil import Intents, RecognizeResult, recognize_all  # type: ignore[import-not-found]

from benchmarks.peers.workers.serving import Json, Parse, read, serve, words_between, write

_TEMPLATES = "intents.json"


def _rank(match: RecognizeResult) -> tuple[int, int]:
    """The match that leaves least to wildcards. hassil's own order, by their number, prefers a bare `{title}`."""
    wildcards = [entity for entity in match.entities_list if entity.is_wildcard]
    return sum(len(entity.text.strip()) for entity in wildcards), len(wildcards)


def train(folder: Path, task: Json) -> None:
    write(folder / _TEMPLATES, task)


def load(folder: Path) -> Parse:
    intents = Intents.from_dict(read(folder / _TEMPLATES))

    def parse(request: Json) -> Json:
        words = request["words"]
        matches = recognize_all(" ".join(words), intents, intent_context={"previous": request["previous"]})
        if (best := min(matches, key=_rank, default=None)) is None:
            return {"intent": None, "spans": [], "constants": {}}
        said = [entity for entity in best.entities_list if entity.text.strip()]
        return {
            "intent": best.intent.name,
            "spans": [(entity.name, *words_between(words, *entity.text_span)) for entity in said],
            "constants": {entity.name: entity.value for entity in best.entities_list if not entity.text.strip()},
        }

    return parse


if __name__ == "__main__":
    serve(train, load)
