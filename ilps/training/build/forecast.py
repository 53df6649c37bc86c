"""An estimate of the time that a build will take."""

from ilps.corpus.warnings import counted
from ilps.training.build.runner import Planned
from ilps.training.data.treebank import Treebank
from ilps.training.recipe import (
    DistilledSettings,
    EnhancedSettings,
    GrammarSettings,
    LexicalSettings,
    Schedule,
)

# Microseconds on one core of the benchmark machine, for a word of training or of probing.
_EACH_WORD, _EACH_WEIGHT, _TEACHER, _PROBE = 25, 0.00017, 50, 8
_ENCODED_WORD, _LEXICAL_WORD, _SECONDS_EACH_STEP = 3_000, 200, 2
_GRAMMAR_WORD = 120  # in all three strategies


def describe_work(planned: Planned, workers: int) -> str:
    """A sentence that names the steps which are not cached, and the time that they will take."""
    if not planned:
        return "Every network is trained already. Use --retrain to train the shipped ones anew."
    seconds = [
        _SECONDS_EACH_STEP + sum(map(_microseconds, arguments)) / 1e6 for _, arguments in planned
    ]
    names = [name for name, _ in planned]
    # The distilled network waits for its teacher.
    chain = sum(
        s for name, s in zip(names, seconds, strict=True) if name in ("generalist", "distilled")
    )
    minutes = max(1, round(max(sum(seconds) / workers, chain, *seconds) / 60))
    kinds = ", ".join(dict.fromkeys(name.partition("/")[0] for name in names))
    time = f"roughly {counted(minutes, 'minute')} on {counted(workers, 'core')}"
    return f"{counted(len(planned), 'step')} to train ({kinds}): {time}."


def _microseconds(argument: object) -> float:
    if isinstance(argument, Treebank):
        return _PROBE * len(argument.heads)
    if isinstance(argument, LexicalSettings):
        # The default recipe's languages fill about 80 samples.
        encoded = 80 * (argument.plain_words + argument.disguised_words)
        return _ENCODED_WORD * encoded * (argument.encoder is None) + _LEXICAL_WORD * argument.words
    if isinstance(argument, GrammarSettings):
        return _GRAMMAR_WORD * argument.words + _microseconds(argument.labeller)
    if isinstance(argument, EnhancedSettings):
        return _EACH_WORD * argument.words
    if not isinstance(argument, Schedule):
        return 0
    sizes = argument.model_dump()
    width, hidden = sizes["width"], sizes.get("hidden_width", sizes["width"])
    weights: int = sizes.get("layers", 1) * hidden * (10 * width + 8 * hidden)
    teacher = _TEACHER * isinstance(argument, DistilledSettings)
    return argument.words * (_EACH_WORD + _EACH_WEIGHT * weights + teacher)
