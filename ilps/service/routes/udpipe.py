"""UDPipe's REST protocol, for the clients that are written against it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain

from fastapi import APIRouter, Request, Response

from ilps.corpus import Sentence, Warnings
from ilps.corpus.annotation import with_guesses, without_blank_arcs
from ilps.corpus.conllu.writer import to_conllu, write
from ilps.corpus.drafts import draft_comment
from ilps.corpus.inventory import TAGS
from ilps.corpus.sentence import split_comment
from ilps.errors import OptionError, unknown
from ilps.features import CancelCheck
from ilps.library.pipeline import Pipeline
from ilps.morphology.model import filled_columns
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.results import Tree
from ilps.pipeline.stream import checking
from ilps.service.http.answers import Spool, spooled_json, warning_header
from ilps.service.http.bodies import read_body
from ilps.service.http.encoder import admit
from ilps.service.http.lanes import in_lane
from ilps.service.http.problems import Problem
from ilps.service.routes.udpipe_schemas import (
    AS_FORM,
    AS_QUERY,
    UdpipeAnswer,
    UdpipeModels,
    UdpipeRequest,
)
from ilps.service.routes.udpipe_text import TokenRanges, composed_text, with_spaces
from ilps.system import VERSION

router = APIRouter(prefix="/udpipe", tags=["udpipe"])

ACKNOWLEDGEMENTS = [
    f"ilps {VERSION}. /v1/parsers lists its source treebanks and their licences.",
    "https://universaldependencies.org",
]
INPUTS = ("conllu", "horizontal", "vertical", "generic_tokenizer")
TOKENIZER_OPTIONS = ("presegmented", "normalized_spaces", "ranges")


def _conllu(tree: Tree) -> str:
    sentence = tree.with_morphology
    if tree.heads:
        mark = [tree.draft_comment] if tree.marks_draft and tree.draft_comment else []
        return write(sentence, tree.heads, tree.deprels, tags=tree.tags, comments=mark)
    sentence = with_guesses(sentence, {"UPOS": tree.tags})
    if tree.learnt_cells and (guesses := draft_comment(sentence)):
        sentence.set_comment(*split_comment(f"#{guesses}"))
    return to_conllu(without_blank_arcs(sentence))


OUTPUTS: Mapping[str, Callable[[Tree], str]] = {
    "conllu": _conllu,
    "horizontal": lambda tree: " ".join(form.replace(" ", "\xa0") for form in tree.forms) + "\n",
    "vertical": lambda tree: "\n".join(tree.forms) + "\n\n",
    "plaintext": lambda tree: with_spaces(_conllu(tree)),
    "plaintext=normalized_spaces": lambda tree: tree.sentence.surface() + "\n",
}


def _models(pipeline: Pipeline) -> dict[str, list[str]]:
    """Each model's components. The protocol has no place for a language, so L2V is left out."""
    components = ["tokenizer", *["tagger"] * ("tagger.onnx" in pipeline.bundle), "parser"]
    methods = [name for name, method in pipeline.offered.items() if not method.needs_lang]
    return dict.fromkeys([*methods, *pipeline.profiles.names()], components)


@dataclass(frozen=True)
class _Task:
    model: str
    options: ParseOptions
    tag: bool
    parse: bool
    output: str
    tokenizer: Collection[str] | None  # its options, if it is on

    @classmethod
    def of(cls, fields: Mapping[str, str], pipeline: Pipeline) -> "_Task":
        for name in fields:
            _choice("field", name, UdpipeRequest.model_fields)
        known = _models(pipeline)
        model = _model(fields.get("model") or ParseOptions.method, known)
        is_method = model in pipeline.offered and not pipeline.offered[model].needs_lang
        tag = _is_on("tagger", fields)
        if tag and "tagger" not in known[model]:
            raise OptionError(f'The model "{model}" has no tagger.', "Send tagged CoNLL-U.")
        method, profile = (model, None) if is_method else (ParseOptions.method, model)
        tokenizer = _tokenizer_options(fields)
        if tokenizer is None:
            format = _format("input", fields, INPUTS)
        else:
            format = "lines" if "presegmented" in tokenizer else "text"
        options = ParseOptions(format=format, method=method, profile=profile)
        output = _format("output", fields, OUTPUTS)
        return cls(model, options, tag, _is_on("parser", fields), output, tokenizer)

    def written(self, trees: Iterable[Tree], text: str) -> Iterator[str]:
        """The result in pieces. `text` is what the trees were read from."""
        pieces, tokenizer = map(OUTPUTS[self.output], trees), self.tokenizer
        if tokenizer is None:
            return pieces
        if self.output == "conllu" and "ranges" in tokenizer:
            return map(TokenRanges(text), pieces)
        if self.output == "plaintext" and "normalized_spaces" not in tokenizer:
            # The tokens with their own spaces are the text itself, once it is read without fault.
            return chain(("" for _ in trees), [text])
        return pieces

    def trees(
        self,
        sentences: Iterable[Sentence],
        pipeline: Pipeline,
        warnings: Warnings,
        check: CancelCheck,
    ) -> Iterator[Tree]:
        """Without `parse` they have no heads, and without `tag` no guess of the tagger."""
        if self.parse:
            parsed = pipeline.stream(
                sentences, self.options, warnings, check, with_confidence=False
            )
            for tree in chain.from_iterable(parsed):
                if not self.tag:
                    tree.tags, tree.learnt_cells, tree.marks_draft = tree.sentence.tags, {}, False
                yield tree
        elif self.tag:
            run = pipeline.run(self.options, warnings, check)
            for window, words, _ in run.tagged_windows(sentences):
                tags, end = [TAGS[tag] for tag in words.tags.tolist()], 0
                for sentence in window:
                    tree = Tree(sentence, tags[span := slice(end, end := end + len(sentence))])
                    tree.fill(filled_columns(words), span)
                    yield tree
        else:
            yield from (Tree(sentence, sentence.tags) for sentence in sentences)


def _choice(kind: str, name: str, choices: Iterable[str]) -> str:
    if name not in choices:
        raise unknown(kind, name, choices)
    return name


def _format(side: str, fields: Mapping[str, str], choices: Iterable[str]) -> str:
    name = fields.get(side) or "conllu"
    return _choice(f"{side} format", "conllu" if name == "conllu=v2" else name, choices)


def _model(name: str, models: Collection[str]) -> str:
    """As in UDPipe, the first model whose name goes on from `name` with a hyphen will do."""
    longer = (model for model in models if model.startswith(f"{name}-"))
    return name if name in models else _choice("model", next(longer, name), models)


def _tokenizer_options(fields: Mapping[str, str]) -> list[str] | None:
    """None if there is no tokenizer. Ours is the same for every model, so it is the generic one."""
    format, _, generic = fields.get("input", "").partition("=")
    if "tokenizer" not in fields and format != "generic_tokenizer":
        return None
    options = filter(None, fields.get("tokenizer", generic).split(";"))
    return [_choice("tokenizer option", o.partition("=")[0], TOKENIZER_OPTIONS) for o in options]


def _is_on(component: str, fields: Mapping[str, str]) -> bool:
    value = fields.get(component, "none")
    if value not in ("", "none"):
        remedy = f'Leave {component} empty to switch it on, or give "none".'
        raise OptionError(f'The {component} option "{value[:100]}" is not supported.', remedy)
    return not value


@router.get("/models")
@router.post("/models")
def models(request: Request) -> UdpipeModels:
    """The methods and profiles, as UDPipe's models."""
    known = _models(request.app.state.pipeline)
    return UdpipeModels(models=known, default_model=ParseOptions.method)


@router.get("/process", response_model=UdpipeAnswer, openapi_extra=AS_QUERY)
@router.post("/process", response_model=UdpipeAnswer, openapi_extra=AS_FORM)
async def process(request: Request) -> Response:
    """`tokenizer`, `tagger` and `parser` are switched on by their presence, even when empty."""
    pipeline, settings = request.app.state.pipeline, request.app.state.settings
    body = await read_body(request, ["data"], urlencoded=True)

    def work(check: CancelCheck) -> Response:
        task = _Task.of(dict(body.fields), pipeline)
        warnings, result = Warnings(), Spool(settings.max_answer_bytes)
        if not (body.files or body.has_blank):
            raise Problem(400, 'The field "data" is missing.', "Give the input there.")
        # As in UDPipe, no data is no fault.
        if body.files and body.file.content.strip():
            limits = {"max_words": settings.max_words, "max_bytes": settings.max_request_bytes}
            options = replace(task.options, encoding=body.file.charset, **limits)
            text = composed_text(body.file.content, options, warnings)
            method = pipeline.method(task.options, warnings)
            sentences = admit(
                method, pipeline.read(text, options, warnings, "data", check), settings
            )
            trees = checking(task.trees(sentences, pipeline, warnings, check), check)
            for piece in task.written(trees, text):
                result.write_text(piece)
        answer = UdpipeAnswer(task.model, ACKNOWLEDGEMENTS, result="")
        return spooled_json(answer, warning_header(warnings), result=result)

    return await in_lane(request, work, body.size)
