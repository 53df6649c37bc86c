"""Making a profile by name."""

from typing import Any

from ilps.library.pipeline import Pipeline, load
from ilps.options import takes
from ilps.pipeline.options import AdaptOptions
from ilps.profiles.adaptation import WordListInput, make_profile
from ilps.profiles.estimate import Progress
from ilps.reading import Input


@takes(AdaptOptions)
def adapt(
    sentences: Input | None = None,
    *,
    name: str,
    pipeline: Pipeline | None = None,
    word_list: WordListInput | None = None,
    progress: Progress | None = None,
    options: AdaptOptions,
) -> dict[str, Any]:
    """Learn a language from sentences or a word list, store it as a profile, and give its summary.

    `sentences` may be a list of `Path`s. The profile replaces one of that name, unless that has
    trees which they lack. `progress` is told the share of the work that is done.
    """
    pipeline = pipeline or load()
    return make_profile(pipeline, pipeline.profiles, name, sentences, word_list, progress, options)
