"""Which columns a project annotates, and which it guesses."""

from collections.abc import Iterable

from ilps.corpus import Sentence
from ilps.corpus.annotation import without_guesses
from ilps.corpus.columns import optional, predicted, required
from ilps.errors import OptionError, unknown
from ilps.pipeline.options import items
from ilps.projects.storage.record import Json


def chosen_columns(listed: str | Iterable[str] | None) -> list[str]:
    """The listed columns by their names in JSON, as a project stores them. By default all."""
    known = [column.member for column in predicted()]
    chosen = known if listed is None else [name.lower() for name in items(listed)]
    for name in chosen:
        if name not in known:
            raise unknown("column", name, known, "columns")
    if missing := [column.member for column in required() if column.member not in chosen]:
        cause = "Every project annotates tags, heads and labels."
        raise OptionError(cause, f"Add {', '.join(missing)} to $columns.", field="columns")
    return [name for name in known if name in chosen]


def annotated_columns(options: Json) -> list[str]:
    """The columns that a check vouches for. An old project names none: it has tags and trees."""
    chosen = options.get("columns", ())
    return [column.name for column in predicted() if column.required or column.member in chosen]


def guessed_columns(options: Json) -> list[str]:
    """The annotated columns, and with `gloss_feats` also FEATS."""
    names = annotated_columns(options)
    return names + ["FEATS"] * bool(options.get("gloss_feats") and "FEATS" not in names)


def without_unwanted_guesses(sentence: Sentence, options: Json) -> Sentence:
    """The sentence without guesses in the columns that the project no longer guesses."""
    guessed = guessed_columns(options)
    unwanted = [column.name for column in optional() if column.name not in guessed]
    return without_guesses(sentence, *unwanted) if unwanted else sentence
