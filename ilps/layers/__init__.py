"""Optional layers of words, one to a file, each with the taggers and parsers that read it."""

from ilps.layers.encoder import Encoder
from ilps.layers.translation import Translations
from ilps.pipeline.run import LayerReader

LAYERS: list[type[LayerReader]] = [Encoder, Translations]
