"""What the fields of UDPipe's protocol mean for our pipeline."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ilps.corpus import Notes, Sentence, write
from ilps.corpus.inventory import TAGS
from ilps.errors import OptionError, unknown
from ilps.methods import Options
from ilps.pipeline import Check, Pipeline
from ilps.results import Tree
from ilps.window import windows

INPUTS = ("conllu", "horizontal", "vertical")
# Our splitter always normalises the spaces between words.
TOKENIZER_OPTIONS = ("presegmented", "normalized_spaces")


def _conllu(tree: Tree) -> str:
    sentence = tree.sentence
    heads: Any = tree.heads or sentence.heads
    return write(sentence, heads, tree.deprels or sentence.deprels, tags=tree.tags)


OUTPUTS: Mapping[str, Callable[[Tree], str]] = {
    "conllu": _conllu,
    "horizontal": lambda tree: " ".join(form.replace(" ", "\xa0") for form in tree.forms) + "\n",
    "vertical": lambda tree: "\n".join(tree.forms) + "\n\n",
    "plaintext=normalized_spaces": lambda tree: tree.sentence.surface() + "\n",
}


def models(pipeline: Pipeline) -> dict[str, list[str]]:
    """Each model's components. The protocol has no place for a language, so L2V is left out."""
    components = ["tokenizer", *["tagger"] * ("tagger.onnx" in pipeline.bundle), "parser"]
    methods = [name for name, method in pipeline.methods.items() if not method.needs_lang]
    return dict.fromkeys([*methods, *pipeline.profiles.names()], components)


@dataclass(frozen=True)
class Task:
    model: str
    options: Options
    format: str
    tag: bool
    parse: bool
    write: Callable[[Tree], str]

    @classmethod
    def of(cls, fields: Mapping[str, str], pipeline: Pipeline) -> "Task":
        for name in fields:
            _choice(
                "field", name, ["data", "model", "input", "output", "tokenizer", "tagger", "parser"]
            )
        known = models(pipeline)
        model = _choice("model", fields.get("model") or Options.method, known)
        is_method = model in pipeline.methods and not pipeline.methods[model].needs_lang
        tag = _is_on("tagger", fields)
        if tag and "tagger" not in known[model]:
            raise OptionError(f'The model "{model}" has no tagger. Send tagged CoNLL-U.')
        return cls(
            model,
            Options(model, confidence=False)
            if is_method
            else Options(profile=model, confidence=False),
            _input_format(fields),
            tag,
            _is_on("parser", fields),
            OUTPUTS[_format("output", fields, OUTPUTS)],
        )

    def trees(
        self, sentences: Iterable[Sentence], pipeline: Pipeline, notes: Notes, check: Check
    ) -> Iterator[Tree]:
        """Without `parse` they have no heads, and without `tag` only the input's tags."""
        if self.parse:
            for tree in pipeline.stream(sentences, self.options, notes, check):
                tree.tags = tree.tags if self.tag else tree.sentence.tags
                yield tree
        elif self.tag:
            language = pipeline.language(self.options.profile)
            for window in windows(sentences):
                tags = iter(pipeline.encode(window, language, notes, check).tags.tolist())
                yield from (Tree(each, [TAGS[next(tags)] for _ in each.tags]) for each in window)
        else:
            yield from (Tree(sentence, sentence.tags) for sentence in sentences)


def _choice(kind: str, name: str, choices: Iterable[str]) -> str:
    if name not in choices:
        raise unknown(kind, name, choices)
    return name


def _format(side: str, fields: Mapping[str, str], choices: Iterable[str]) -> str:
    name = fields.get(side) or "conllu"
    return _choice(f"{side} format", "conllu" if name == "conllu=v2" else name, choices)


def _input_format(fields: Mapping[str, str]) -> str:
    if "tokenizer" not in fields:
        return _format("input", fields, INPUTS)
    options = [option.partition("=")[0] for option in fields["tokenizer"].split(";") if option]
    for option in options:
        _choice("tokenizer option", option, TOKENIZER_OPTIONS)
    return "lines" if "presegmented" in options else "text"


def _is_on(component: str, fields: Mapping[str, str]) -> bool:
    value = fields.get(component, "none")
    if value not in ("", "none"):
        raise OptionError(
            f'The {component} option "{value[:100]}" is not supported. Leave {component} empty '
            'to switch it on, or give "none".'
        )
    return not value
