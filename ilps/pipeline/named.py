"""The method that merges the parsers which a caller names, as the answer that listed them did."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from ilps.bundle import Bundle
from ilps.errors import OptionError, unknown
from ilps.pipeline.methods import LEXICAL, NAMED, TRANSLATION, TRANSLATION_METHODS, TUNED, Method


def method_for(names: Collection[str], methods: Mapping[str, Method], bundle: Bundle) -> Method:
    """Source parsers are reparsed. Any others are merged by the first method that has them all."""
    # Where msp stands in for the generalist, its own method comes before auto.
    with_networks = sorted((m for m in methods.values() if m.network), key=lambda m: m.tunable)
    known: dict[str, None] = {}
    for method in (NAMED, *with_networks):
        ids = dict.fromkeys(_ids(method, bundle))
        if all(name in ids for name in names):
            return replace(method, adjustable=False) if method.adjustable else method
        known |= ids
    for name in names:
        if name not in known:
            raise unknown("parser", name, known, "parsers")
    cause = "These parsers are of kinds that cannot be merged with each other."
    remedy = "Name source parsers alone, or the generalist and specialists, or one other parser."
    raise OptionError(cause, remedy, field="parsers")


def _ids(method: Method, bundle: Bundle) -> list[str]:
    """Those that its answers may list."""
    ids = method.parser_ids(bundle) if method.ranker or method is NAMED else []
    ids += [method.network] if method.network else []
    ids += [TRANSLATION] * (method.name in TRANSLATION_METHODS)
    return ids + [TUNED] * method.tunable + [LEXICAL.name] * (method.name == LEXICAL.name)
