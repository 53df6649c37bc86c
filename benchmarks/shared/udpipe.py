"""UDPipe 1, the peer. As a script: udpipe.py MODEL TAGGER PARSER INPUT OUTPUT."""

import sys
from pathlib import Path

from ufal.udpipe import InputFormat, Model, Pipeline, ProcessingError, Sentence, Sentences, Trainer

DELEXICALIZED = "embedding_form=0;embedding_feats=0;use_gold_tags=1"
UPOS_ONLY = ";".join(
    f"{action}_{column}=0"
    for action in ("use", "provide")
    for column in ("lemma", "xpostag", "feats")
)


def train(conllu: str, model: Path, *, tagger: str = "none", parser: str = "none") -> Path:
    """A model that is already there is kept."""
    if not model.exists():
        reader, sentences, error = (
            InputFormat.newConlluInputFormat(),
            Sentences(),
            ProcessingError(),
        )
        reader.setText(conllu)
        while reader.nextSentence(sentence := Sentence()):
            sentences.append(sentence)
        data = Trainer.train(
            "morphodita_parsito", sentences, Sentences(), "none", tagger, parser, error
        )
        if error.occurred():
            raise RuntimeError(error.message)
        model.write_bytes(data)
    return model


def process(model: Path | str, conllu: str, *, tagger: str = "none", parser: str = "") -> str:
    loaded, error = Model.load(str(model)), ProcessingError()
    result = Pipeline(loaded, "conllu", tagger, parser, "conllu").process(conllu, error)
    if error.occurred():
        raise RuntimeError(error.message)
    return result


if __name__ == "__main__":
    model, tagger, parser, source, target = sys.argv[1:]
    parsed = process(model, Path(source).read_text("utf-8"), tagger=tagger, parser=parser)
    Path(target).write_text(parsed, "utf-8")
