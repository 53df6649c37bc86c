"""The encoder in the service: loaded at the start or never, and with a limit of its own."""

from collections.abc import Iterable

from ilps.corpus import Sentence
from ilps.layers.encoder import Encoder
from ilps.library.pipeline import Pipeline
from ilps.pipeline.methods import Method
from ilps.service.http.lanes import move_to_encoder_lane
from ilps.service.http.problems import Problem
from ilps.service.settings import Settings


def set_up_encoder(pipeline: Pipeline, settings: Settings) -> None:
    """In a worker process. The main process has already made any download."""
    access = pipeline.layer(Encoder)
    access.downloads = False
    if settings.load_encoder:
        access.models()
    elif not access.refusal:
        access.refusal = (
            'The method "lexical" needs a pretrained encoder, which this service has not loaded.',
            "Install the extra `encoder`, and start it with `ilps serve --encoder`, which "
            "downloads 1.1 GB once.",
        )


def admit(method: Method, sentences: Iterable[Sentence], settings: Settings) -> Iterable[Sentence]:
    """The sentences. Those for the encoder are counted first, and then wait in its own lane."""
    if method.name not in Encoder.methods:
        return sentences
    held, words = [], 0
    for sentence in sentences:
        held.append(sentence)
        check_encoder_words(words := words + max(1, len(sentence)), settings)
    move_to_encoder_lane()
    return held


def check_encoder_words(words: int, settings: Settings) -> None:
    if words > (most := settings.max_encoder_words):
        cause = f'The method "lexical" takes at most {most:,} words at a time.'
        remedy = "Send fewer, or raise ILPS_MAX_ENCODER_WORDS."
        raise Problem(413, cause, remedy)
