"""The ILPS regressor, which predicts for each word which parsers will attach it correctly."""

import hashlib
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from ilps.bundle import pool_digest
from ilps.corpus.inventory import TAGS
from ilps.decoding.merging import own_trees
from ilps.features import Floats
from ilps.parsers import FAMILIES, Parser
from ilps.training.data.batches import by_word, shuffled_batches
from ilps.training.data.treebank import Treebank
from ilps.training.export import Files, export, word_input
from ilps.training.loop import Example, Run, fit
from ilps.training.recipe import RegressorSettings


class EncoderLayer(nn.Module):
    """Written out because torch's layer fixes the sentence length when it is traced."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads, self.scale = heads, (width / heads) ** -0.5
        self.attend = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.project = nn.Linear(width, width)
        self.feed_forward = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )

    def forward(self, states: Tensor) -> Tensor:
        count, length = states.shape[0], states.shape[1]
        parts = self.attend(states).reshape(count, length, 3 * self.heads, -1).transpose(1, 2)
        queries, keys, values = parts.split(self.heads, 1)
        weights = (queries @ keys.transpose(2, 3) * self.scale).softmax(3)
        states = states + self.project((weights @ values).transpose(1, 2).flatten(2))
        output: Tensor = states + self.feed_forward(states)
        return output


class Regressor(nn.Module):
    """A Transformer encoder. A convolution supplies word order, so it takes any length."""

    def __init__(self, settings: RegressorSettings, parsers: int) -> None:
        super().__init__()
        width = settings.width
        self.embed = nn.Conv1d(len(TAGS), width, 7, padding=3)
        nn.init.normal_(self.embed.weight, std=0.3)
        self.layers = nn.Sequential(*(EncoderLayer(width, 4) for _ in range(settings.layers)))
        self.output = nn.Sequential(
            nn.LayerNorm(width), nn.Dropout(settings.dropout), nn.Linear(width, parsers)
        )

    def logits(self, tags: Tensor) -> Tensor:
        logits: Tensor = self.output(self.layers(self.embed(tags.transpose(1, 2)).transpose(1, 2)))
        return logits

    def forward(self, tags: Tensor) -> Tensor:
        """Predicted UAS `[sentence, parser]`."""
        return self.logits(tags).sigmoid().mean(1)

    def loss(self, tags: Tensor, foreign: Tensor, correct: Tensor) -> Tensor:
        losses = functional.binary_cross_entropy_with_logits(
            self.logits(tags), correct, reduction="none"
        )
        return (losses * foreign[:, None]).mean(2).sum()

    def to_onnx(self, **metadata: str) -> bytes:
        return export(self, {"tags": word_input(len(TAGS))}, ["accuracy"], metadata)


def probe(parser: Parser, treebank: Treebank) -> NDArray[np.bool_]:
    """For each word, whether the parser's tree gives it the right head."""
    heads = by_word(treebank.words, lambda batch: own_trees(parser.score(batch)))
    correct: NDArray[np.bool_] = heads == treebank.heads
    return correct


def probe_parser(run: Run, family: str, model: bytes, sample: Treebank) -> Files:
    return {run.name: np.packbits(probe(FAMILIES[family].load(model), sample)).tobytes()}


def foreign_parsers(samples: Sequence[Treebank], languages: Sequence[str]) -> Floats:
    """`[sentence, parser]`: 0 where the two share a language, as only transfer is predicted."""
    spoken = np.repeat(languages, [len(sample.words.lengths) for sample in samples])
    foreign: Floats = (spoken[:, None] != np.array(languages)).astype(np.float32)
    return foreign


def train_regressor(
    run: Run,
    models: Sequence[bytes],
    probes: Sequence[bytes],
    samples: Sequence[Treebank],
    languages: Sequence[str],
    settings: RegressorSettings,
) -> Files:
    """`probes` are each parser's results from `probe_parser`, on all the samples together."""
    words, foreign = Treebank.join(samples).words, foreign_parsers(samples, languages)
    bits = [np.unpackbits(np.frombuffer(each, np.uint8), count=len(words)) for each in probes]
    correct = np.stack(bits, 1)

    def rounds(random: np.random.Generator) -> Iterator[Example]:
        for batch in shuffled_batches(words, settings.batch_words, random):
            targets = correct[batch.positions].astype(np.float32)
            yield batch.tag_probabilities, foreign[batch.sentences], targets

    network = fit(Regressor(settings, len(models)), rounds, settings, run)
    pool = pool_digest([hashlib.sha256(model).hexdigest() for model in models])
    return {"regressor.onnx": network.to_onnx(pool=pool)}
