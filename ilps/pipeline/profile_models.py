"""What parsing takes from a profile, wherever that is stored and however it was learnt."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from ilps.corpus import Sentence
from ilps.decoding.trees import UD_LABELS, Labels
from ilps.models import RankerInput
from ilps.morphology.model import Morphology
from ilps.parsers import Parser
from ilps.parsers.correction import Correction
from ilps.tagging.local import UserTagger
from ilps.translations.counts import Tables


@dataclass(eq=False)
class ProfileModels:
    lang: str | None = None
    tagger: UserTagger | None = None
    morphology: Morphology = field(default_factory=Morphology)
    parser: Parser | None = None  # the tuned generalist
    correction: Correction | None = None
    labels: Labels = UD_LABELS  # of those two
    confidence_shift: float = 0.0
    ranker_input: RankerInput | None = None
    tag_map: Mapping[str, str] = field(default_factory=dict)
    gloss_map: Mapping[str, str] = field(default_factory=dict)
    alignment_counts: Tables = field(default_factory=dict)  # of its whole text
    read_sentences: Callable[[], Sequence[Sentence]] = list  # the annotated ones
