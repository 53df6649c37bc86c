"""The part of speech that derivational affixes give a word."""

from collections.abc import Callable, Sequence


def derived_label(
    labels: Sequence[str], morphs: Sequence[str], is_label: Callable[[str], object] = str.isalpha
) -> str:
    """The category that the last derivation ends in, such as `n` for `v>n`, or "" without one."""
    steps: list[tuple[str, str]] = []
    for label, morph in zip(labels[:50], morphs, strict=False):
        source, _, result = (part.strip(" -") for part in label.rpartition(">"))
        if source and is_label(result) and "<" not in source and "=" not in morph + label:
            # Affixes apply from the stem outwards, so of the prefixes the first is the last.
            is_prefix = morph.endswith("-") and not morph.startswith("-")
            steps.insert(0 if is_prefix else len(steps), (source, result))
    # A prefix may apply after a suffix, and then takes the category that the suffix gave.
    taken = {source for source, result in steps if source != result}
    results = [result for _, result in steps]
    return next((each for each in reversed(results) if each not in taken), "".join(results[-1:]))
