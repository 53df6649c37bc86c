"""Optional layers of words, one to a file, each with the taggers and parsers that read it.

A new layer takes an entry in `LAYERS`, and a file that defines:

1. The data, a frozen dataclass that extends `Layer`.
2. Its `LayerReader`, which adds the layer to the words of a window of the input.
3. Any taggers and parsers, which the reader offers. A `Tagger` revises the probabilities of those
   before it, and a `WeightedParser` takes a share of each sentence's votes. They take part only
   where the words have the layer.

`tests/layers/test_new_layer.py` is a whole example. Glosses are the one layer without a reader,
because they also fill blank FEATS for every method.

To calibrate confidence for the layer, add weights to the bundle (`Layer.calibration`). Profiles
and evaluations keep only a sentence's main columns, glosses and translations, so extend them if
the layer reads anything else.
"""

from ilps.layers.encoder import Encoder
from ilps.layers.translation import Translations
from ilps.pipeline.run import LayerReader

LAYERS: list[type[LayerReader]] = [Encoder, Translations]
