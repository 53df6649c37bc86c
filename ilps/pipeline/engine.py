"""A bundle's methods, and the parsing of sentences by any of them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import TypeVar, cast

from ilps.bundle import Bundle
from ilps.corpus import Sentence, Warnings
from ilps.decoding.confidence import WORD_FEATURES
from ilps.errors import OptionError, unknown
from ilps.features import CancelCheck
from ilps.models import RANKERS, Ranker
from ilps.models.agreement import WEIGHTS as AGREEMENT_WEIGHTS
from ilps.parsers.pool import Pool
from ilps.pipeline.graphs import graph_model
from ilps.pipeline.methods import NAMED, ORACLES, Method, all_methods, methods_of
from ilps.pipeline.named import method_for
from ilps.pipeline.options import ParseOptions
from ilps.pipeline.profile_models import ProfileModels
from ilps.pipeline.run import LayerReader, Run
from ilps.pipeline.stream import ParsedWindow, parse_windows
from ilps.pipeline.weights import parser_weights
from ilps.tagging.calibration import WEIGHTS

Reader = TypeVar("Reader", bound=LayerReader)


class Engine:
    """It knows nothing of stored profiles, nor of any layer but those that it is given."""

    def __init__(
        self, bundle: str | Path | None, layers: Iterable[type[LayerReader]], threads: int = 1
    ) -> None:
        if threads < 1:
            remedy = "Give a whole number from 1 up."
            raise OptionError(f"threads is {threads}.", remedy, field="threads")
        self.bundle, self.threads = Bundle(bundle), threads
        if any(len(weights) != WORD_FEATURES for weights in self.bundle.calibration.values()):
            raise self.bundle.damaged(
                f"its calibration does not have {WORD_FEATURES} weights for each method"
            )
        if any(
            len(each) != WEIGHTS.get(name) for name, each in self.bundle.tag_calibration.items()
        ):
            raise self.bundle.damaged("its calibration of tags has the wrong number of weights")
        if any(len(each) != AGREEMENT_WEIGHTS.get(n) for n, each in self.bundle.agreement.items()):
            raise self.bundle.damaged("its ranker agreement has the wrong number of weights")
        self.pool = Pool(self.bundle)
        self._layers = {kind: kind(self.bundle) for kind in layers}
        # A ranker may be registered at any time.
        self._methods = lru_cache(maxsize=1)(lambda *rankers: methods_of(self.bundle))

    @property
    def methods(self) -> dict[str, Method]:
        return self._methods(*RANKERS.items())

    @property
    def rankers(self) -> dict[str, Ranker]:
        """Those that work with the bundle, the default one first, and last that of `auto`."""
        named = {"agreement": RANKERS["agreement"], **RANKERS}
        usable = {name: each for name, each in named.items() if each.works_with(self.bundle)}
        return usable | {"auto": cast(Ranker, self.methods["auto"].ranker)}

    @property
    def offered(self) -> dict[str, Method]:
        """The methods, less those with a layer that may not be used."""
        refused = [n for n in self.methods if any(layer.refusal for layer in self.layers_of(n))]
        return {name: method for name, method in self.methods.items() if name not in refused}

    def layer(self, kind: type[Reader]) -> Reader:
        return cast(Reader, self._layers[kind])

    def layers_of(self, method: str) -> tuple[LayerReader, ...]:
        layers = self._layers.values()
        return tuple(layer for layer in layers if layer.methods is None or method in layer.methods)

    def method(self, options: ParseOptions, warnings: Warnings) -> Method:
        """The one that the options name, as they adjust it."""
        for layer in self.layers_of(options.method.strip().lower()):
            layer.require()
        if options.wants_graphs:
            graph_model(self.bundle)
        method = _resolve(self.bundle, self.methods, options, warnings)
        for layer in self.layers_of(method.name):  # named parsers may bring another method
            layer.require()
        return method

    def run(
        self,
        options: ParseOptions,
        warnings: Warnings,
        check: CancelCheck = lambda: None,
        profile: ProfileModels | None = None,
    ) -> Run:
        method, profile = self.method(options, warnings), profile or ProfileModels()
        layers = self.layers_of(method.name)
        advice = " ".join(layer.advice for layer in self._layers.values() if layer not in layers)
        return Run(
            self.bundle, self.threads, method, layers, options, profile, warnings, check, advice
        )

    def stream(
        self,
        sentences: Iterable[Sentence],
        options: ParseOptions,
        warnings: Warnings,
        check: CancelCheck = lambda: None,
        *,
        with_confidence: bool = True,
        profile: ProfileModels | None = None,
    ) -> Iterator[ParsedWindow]:
        """The parsed windows in order."""
        run = self.run(options, warnings, check, profile)
        yield from parse_windows(run, run.tagged_windows(sentences), with_confidence)


def _resolve(
    bundle: Bundle, methods: dict[str, Method], options: ParseOptions, warnings: Warnings
) -> Method:
    name = options.method.strip().lower()
    if name in ORACLES:
        cause = f'"{name}" is an oracle: it reads gold trees, so only evaluations can use it.'
        raise OptionError(cause, f"Choose from: {', '.join(methods)}.", field="method")
    if name not in methods and name in all_methods():
        table = "generalist" if all_methods()[name].ranker else name
        remedy = f"Use the shipped bundle, or train one whose recipe has the table [{table}]."
        raise OptionError(f'This bundle has no model for "{name}".', remedy, field="method")
    if name not in methods:
        raise unknown("method", options.method, methods)
    method = methods[name]
    if options.parsers is not None:
        method = method_for(parser_weights(options.parsers), methods, bundle)
        if name not in ("auto", method.name):
            warnings.add(f'The named parsers are used, not those that "{name}" would choose.')
    # Named source parsers come from the pool, as those of ens-all do.
    taken = (methods["ens-all"] if method is NAMED else method).options
    for ignored in (each for each in options.for_families if each not in taken):
        warnings.add(f'{ignored} has no effect on the method "{method.name}".')
    if options.selects and method.adjustable:
        chosen = replace(method.selection, top_k=options.top_k, threshold=options.threshold)
        method = replace(method, selection=chosen)
    elif options.selects:
        warnings.add(f'top_k and threshold have no effect on the method "{method.name}".')
    if options.restricts and method.network:
        _warn_of_network(method, warnings)
    elif options.restricts and method.ranker and method.ranker.needs_generalist:
        warnings.add(
            "The generalist, which judges the parsers' trees for the ranker agreement, has still "
            "seen the languages that are left out.",
            "To leave them out wholly, use another ranker, such as kl.",
        )
    return method if options.rules is None else replace(method, rules=options.rules)


def _warn_of_network(method: Method, warnings: Warnings) -> None:
    cause = f'exclude and among have no effect on "{method.name}", which chooses no parsers.'
    if method.ranker:
        cause = f'The generalist of "{method.name}" has still seen the languages that are left out.'
    remedy = "To leave them out wholly, use a method of source parsers, such as ens-kl."
    warnings.add(cause, remedy)
