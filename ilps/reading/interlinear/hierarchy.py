"""The role of each tier: as it is named, or as the hierarchy and its values show."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ilps.corpus.warnings import Warnings
from ilps.errors import InputError
from ilps.reading.interlinear.abbreviations import grammatical
from ilps.reading.interlinear.annotations import Tier
from ilps.reading.interlinear.contents import (
    is_labelling,
    is_numbering,
    is_tag,
    same_letters,
    same_stem,
    share,
    spaced_share,
    spells,
    values,
)
from ilps.reading.interlinear.speech import speech_tiers
from ilps.reading.interlinear.tier_languages import CONTACT_LANGUAGES, named_language
from ilps.reading.tagsets.usual_labels import usual_upos
from ilps.reading.tiers import check_count, listing, name_parts, usual_role

REMEDY = 'Name the tiers with $tiers, as in "word=words,morph=mb,gloss=ge,translation=ft".'
_LEMMA_NAMES = "lemma lemmas lemmata lemme lema lexeme lexème lx cf citation headword лемма"


class Layout(NamedTuple):
    """One speaker's tiers. `phrases` is the top one of those with an annotation for each phrase."""

    phrases: Tier
    words: Tier | None


def layouts(tiers: list[Tier], named: dict[str, str], warnings: Warnings) -> list[Layout]:
    """Give the tiers their roles, and find the phrases and words of each speaker."""
    for tier in tiers:
        tier.language = tier.language or _named_language(tier)
        role = named.get(tier.id.casefold()) or named.get(tier.name.casefold())
        usual, tier.user_set = _usual_role(tier, tiers), bool(role)
        tier.role = role or ("other" if usual in {*named.values()} - {"translation"} else usual)
    if not (found := [_layout(root) for root in speech_tiers(tiers, warnings)]):
        cause = f"no tier is known to hold the text. There are {listing(t.id for t in tiers)}."
        raise InputError(cause, REMEDY)
    return found


def _named_language(tier: Tier) -> str:
    if tier.name == "fr" and share(tier, re.compile("[а-я]").search) > 0.5:
        return "ru"  # Beside `fe`, it is the free translation into Russian.
    # ELAN's templates have the tier `ge` for glosses in any language.
    return "" if tier.name == "ge" else named_language(tier.name, tier.speaker)


def _usual_role(tier: Tier, tiers: list[Tier]) -> str:
    """The role that its format or its name gives it, unless its values belie that."""
    # A linguistic type tells the role only of tiers that have it to themselves.
    shared = any(other.kind == tier.kind and other.name != tier.name for other in tiers)
    role = tier.role or usual_role(tier.name) or ("" if shared else usual_role(tier.kind))
    if not (tier.filled or tier.children):
        return "other"
    is_varied = not (tier.parent or is_labelling(tier)) and spaced_share(tier) > 0.3
    if (role == "text" and not tier.filled) or (role == "speaker" and is_varied):
        return ""  # It only marks out the phrases, or is named after who speaks on it.
    if role in ("text", "") and not tier.divides and is_numbering(tier):
        return "ref"
    return role


def _layout(root: Tier) -> Layout:
    check_count(len(root.subtree()), root.annotations[0].line)
    words = _word_tier(root)
    top = words.parent if words and words.parent else root
    while top.parent and not top.divides:
        top = top.parent
    if words:
        words.role = words.role if words.role == "morph" else "word"
        _name_word_tiers(words)
    _name_phrase_tiers(top, words)
    return Layout(top, words)


def _word_tier(root: Tier) -> Tier | None:
    """The first tier that divides the phrases into words."""
    dividing = [tier for tier in root.subtree()[1:] if tier.divides and _may_hold_words(tier)]
    dividing = [tier for tier in dividing if tier.role == "word"] or dividing
    choices = [t for t in dividing if not any(t in other.subtree()[1:] for other in dividing)]
    choices = [tier for tier in choices if tier.children] or choices
    if len(choices) > 1:
        cause = f"the tiers {listing(tier.id for tier in choices)} could each hold the words."
        raise InputError(cause, REMEDY, line=choices[0].annotations[0].line)
    return choices[0] if choices else None


def _may_hold_words(tier: Tier) -> bool:
    if tier.role not in ("morph", "text", "") or spaced_share(tier) >= 0.3:
        return tier.role == "word"
    above = tier.parent
    if tier.role == "morph" or tier.children or not above or above.role not in ("text", ""):
        return True
    # Labels divide a phrase too, but do not spell it.
    return not above.filled or spells(tier, above, above) > 0.1


def _name_word_tiers(words: Tier) -> None:
    below = words.subtree()[1:]
    for tier in below:
        # A tier such as `word-hn` or `mb2` is named after its level.
        if tier.role in ("word", "text", "ref") or (tier.role == "morph" and words.role == "morph"):
            tier.role = "other"
        elif tier.role == "translation":
            tier.role = "gloss"
        elif tier.role == "morph" and not tier.user_set and _is_grammar(tier, words):
            tier.role = ""
    _name_lemmas(below)
    if words.role != "morph":
        _name("morph", below, lambda tier: _morpheme_fit(tier, words))
    _name("pos", below, lambda tier: share(tier, usual_upos) > 0.6)
    for tier in below:
        if tier.role in ("gloss", "") and not tier.user_set and _repeats_forms(tier, words):
            tier.role = "other"
        elif not tier.role and _named_language(tier):
            tier.role = "gloss"
    fits = {tier: _gloss_fit(tier, words) for tier in below if not tier.role}
    best = max(fits, key=fits.__getitem__, default=None)
    # A few stray glosses on a named tier do not stand in for a full set on an unnamed one.
    named = [tier for tier in below if tier.role == "gloss"]
    if best and fits[best] and not any(t.user_set or 2 * _size(t) > _size(best) for t in named):
        best.role = "gloss"


def _name_lemmas(tiers: list[Tier]) -> None:
    """These names mean lemmas only near the words: elsewhere `cf` is a cross-reference."""
    if all(tier.role != "lemma" for tier in tiers):
        for tier in tiers:
            is_named = set(name_parts(tier.name)) & set(_LEMMA_NAMES.split())
            if is_named and not tier.user_set and tier.role not in ("gloss", "pos"):
                tier.role = "lemma"


def _size(tier: Tier) -> int:
    return len(tier.filled)


def _is_grammar(tier: Tier, words: Tier) -> bool:
    """Whether it holds glosses or an analyser's tags, and not the words' parts."""
    is_grammatical = share(tier, is_tag) > 0.8 or share(tier, grammatical) > 0.3
    return is_grammatical and spells(tier, words, words, same_stem) < 0.2


def _is_segmented(tier: Tier) -> bool:
    return share(tier, re.compile("[-=]").search) > 0.1


def _morpheme_fit(tier: Tier, words: Tier) -> float:
    """Morphemes divide the words, in cells or with hyphens."""
    spelt = spells(tier, words, words)
    if spelt > 0.5 and (tier.divides or _is_segmented(tier)):
        return 1 + spelt
    # In another script than the words, they are known by the glosses that depend on them.
    return tier.divides and bool(tier.children) and not share(tier, grammatical)


def _repeats_forms(tier: Tier, words: Tier) -> bool:
    """Whether it repeats the words or morphemes, as lemmas and other spellings do."""
    forms = [each for each in words.subtree() if each is words or each.role == "morph"]
    # Glosses are often like the words of a creole, so a named tier must be closer still.
    test, least = (same_letters, 0.7) if tier.role else (same_stem, 0.5)
    return any(spells(tier, each, each, test) > least for each in forms if tier in each.subtree())


def _gloss_fit(tier: Tier, words: Tier) -> float:
    """Glosses have meanings, which are about as varied as the words."""
    if share(tier, is_tag) > 0.9 or len({*values(tier)}) < 0.3 * len(
        {*values(words)[: _size(tier)]}
    ):
        return 0
    return _size(tier) * (1 + share(tier, grammatical))


def _name_phrase_tiers(top: Tier, words: Tier | None) -> None:
    tiers = top.subtree(words)
    level = [tier for tier in tiers if tier is top or not tier.divides]
    has_text = any(tier.role == "text" for tier in level)
    for tier in level:
        if tier.user_set:
            continue
        if tier.role == "ref" and not (has_text or is_numbering(tier)) and spaced_share(tier) > 0.5:
            tier.role = ""
        elif tier.role == "gloss" and _is_prose(tier):
            tier.role = "translation"
    if len(level) > 1 or words:
        _name("ref", level, lambda t: share(t, lambda v: " " not in v and v[-1].isdigit()) > 0.9)
    if words:
        _name("text", level, lambda tier: spells(tier, words, top) > 0.3)
    elif not any(tier.role in ("word", "morph") for tier in level):
        filled = [tier for tier in level if tier.filled]
        _name("text", filled, lambda t: 1 + 2 * (t is top) + (t.language not in CONTACT_LANGUAGES))
    if not words:
        _name("gloss", level, lambda t: share(t, lambda v: 2 in map(grammatical, v.split())) > 0.3)
    texts = [tier for tier in level if tier.role == "text"]
    text = min(texts, key=lambda tier: tier.language in CONTACT_LANGUAGES, default=None)
    if text and not words and any(tier.role == "gloss" for tier in level):
        _name("morph", level, lambda tier: _is_segmented(tier) and spells(tier, text, top) > 0.5)
    if text and not (words and words.role == "word"):
        _name_glossed_line(level, text, words)
    if text:
        _name_lemmas([tier for tier in tiers if tier is not text and spells(tier, text, top) > 0.3])
    _name_translations(tiers, text or words, top)


def _is_prose(tier: Tier) -> bool:
    """Whether it holds sentences, and not lines of glosses."""
    is_glossing = share(tier, lambda value: any(map(grammatical, value.split()))) > 0.1
    return not is_glossing and share(tier, lambda v: v[0].isupper() and v[-1] in ".?!") > 0.5


def _name_glossed_line(level: list[Tier], text: Tier, morphs: Tier | None) -> None:
    """Where the analysis depends on a respelling of the text, that line has the words."""
    lines = (tier for role in ("morph", "gloss") for tier in level if tier.role == role)
    analysis = morphs or next(lines, None)
    line = analysis and analysis.parent
    if not line or line is text or line.user_set or line.role not in ("", "text"):
        return
    if line in level and not any(tier.role == "word" for tier in level):
        line.role = "word"


def _name_translations(tiers: list[Tier], text: Tier | None, top: Tier) -> None:
    """A tier in another language than the text is one, and so is the only other tier of prose."""
    candidates = [
        tier
        for tier in tiers
        if tier.role in ("", "text") and tier is not text and not tier.user_set
        and not (text and spells(tier, text, top) > 0.3)
    ]  # fmt: skip
    prose = [t for t in candidates if not is_labelling(t) and _size(t) > 0.3 * _size(text or top)]
    for tier in candidates:
        is_foreign = text and tier.language not in ("", text.language)
        if is_foreign and (tier in prose or _named_language(tier)):
            tier.role = "translation"
    prose = [tier for tier in prose if not (tier.role or tier.divides or tier is top)]
    if len(prose) == 1 and (not text or spaced_share(prose[0]) >= spaced_share(text) / 2):
        _name("translation", tiers, lambda tier: tier in prose)


def _name(role: str, tiers: list[Tier], fit: Callable[[Tier], float]) -> None:
    """Unless a tier has the role, give it to the unnamed one that fits it best."""
    if not any(tier.role == role for tier in tiers):
        fits = {tier: fit(tier) for tier in tiers if not tier.role}
        if any(fits.values()):
            max(fits, key=fits.__getitem__).role = role
