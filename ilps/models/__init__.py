"""The rankers, one to a file. Each scores every parser of the pool for an input."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from ilps.bundle import Bundle
from ilps.corpus import Sentence, Warnings
from ilps.errors import OptionError
from ilps.features import CancelCheck, Floats, Ints, LanguageStatistics, Words
from ilps.models.languages import treebank_code
from ilps.models.lineage import SourceParser, source_parsers
from ilps.registry import Registry, function_of, summary

Result = TypeVar("Result")


class RankerInput:
    """The sample of tagged words used for ranking. `measured` is each parser's UAS on its trees."""

    def __init__(self, words: Words, bundle: Bundle, measured: Floats | None = None) -> None:
        self.words, self.bundle, self.measured = words, bundle, measured
        self.statistics = LanguageStatistics(words)
        self._results: dict[object, Any] = {}

    def once(self, compute: Callable[["RankerInput"], Result]) -> Result:
        """For scores that several methods, or all the requests for a profile, share."""
        if compute not in self._results:
            self._results[compute] = compute(self)
        result: Result = self._results[compute]
        return result

    @property
    def is_short(self) -> bool:
        """Whether it has too few words for their ranking to say anything of the language."""
        return len(self.words) < self.bundle.least_ranked_words


@dataclass(frozen=True)
class Ranker:
    """A way to score the pool. Users see its scores, and `to_weight` makes them weights, from 0 up.

    Those of a whole input lie close together, so votes are weights to the `power`: else many
    alike and mediocre parsers outvote the few that fit. `by_sentence` scores `[sentence, parser]`
    for some words, and is told the parsers that may be chosen. Without `selects_by_sentence`
    those scores are only shown, and bring no methods.
    A ranker with `lacks` needs the input's language, and says why it cannot use a code.
    """

    description: str
    score: Callable[[RankerInput, str | None, Warnings], Floats]
    to_weight: Callable[[Floats], Floats] = lambda scores: scores
    power: int = 1
    by_sentence: Callable[[RankerInput, Words, Ints, CancelCheck], Floats] | None = None
    lacks: Callable[[str], str | None] | None = None
    selects_by_sentence: bool = True
    higher_is_better: bool = True
    needs_generalist: bool = False

    def works_with(self, bundle: Bundle) -> bool:
        return bundle.has_generalist or not self.needs_generalist


def _adapt(outside: Any) -> Ranker:
    function = function_of(outside, "score")

    def score(ranker_input: RankerInput, lang: str | None, warnings: Warnings) -> Floats:
        words, parsers = ranker_input.words, [*ranker_input.bundle.load(source_parsers)]
        sentences = words.sentences(range(len(words.lengths)))
        found = function(sentences, parsers, lang and treebank_code(lang))
        with suppress(TypeError, ValueError):
            scores = np.fromiter(found, np.float64)
            if len(scores) == len(parsers) and np.isfinite(scores).all():
                return scores
        remedy = f"It must give a finite number for each of the {len(parsers)} parsers."
        raise OptionError(f"The ranker gave {found!r:.100}.", remedy, field="ranker")

    # Where some scores are negative, they count from the lowest.
    return Ranker(summary(outside), score, lambda scores: scores - min(0, scores.min()))


# A new one goes last, since UDPipe's clients may name the first method by its beginning.
_BUILT_IN = {
    "ilps": "ilps.models.ilps:RANKER",
    "kl": "ilps.models.kl:RANKER",
    "l2v": "ilps.models.l2v:RANKER",
    "lm": "ilps.models.lm:RANKER",
    "agreement": "ilps.models.agreement:RANKER",
}
RANKERS = Registry("ranker", "ilps.rankers", _adapt, _BUILT_IN)


def register_ranker(
    name: str, score: Callable[[list[Sentence], list[SourceParser], str | None], Sequence[float]]
) -> None:
    """Add a ranker to this process, with the methods `name` and `ens-name`.

    `score(sentences, parsers, lang)` gives a number for each of `parsers`, higher for better.
    """
    RANKERS.register(name, score)
