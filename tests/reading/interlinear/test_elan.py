import pytest

from ilps.corpus import Warnings
from ilps.errors import InputError
from tests.reading.helpers import analysed, analysis, misc, words

TYPES = {
    "top": "",
    "one": "Symbolic_Association",
    "many": "Symbolic_Subdivision",
    "timed": "Time_Subdivision",
}


def tier(name, kind, parent, *cells, more=""):
    """A cell is its id, its parent's id or its time slots, its value, and perhaps its previous."""
    rows = []
    for own, place, value, *previous in cells:
        if isinstance(place, str):
            tag, link = "REF_ANNOTATION", f'ANNOTATION_REF="{place}"'
            link += "".join(f' PREVIOUS_ANNOTATION="{each}"' for each in previous)
        else:
            tag = "ALIGNABLE_ANNOTATION"
            link = 'TIME_SLOT_REF1="t{}" TIME_SLOT_REF2="t{}"'.format(*place)
        value = f"<ANNOTATION_VALUE>{value}</ANNOTATION_VALUE>"
        rows.append(f'<ANNOTATION><{tag} ANNOTATION_ID="{own}" {link}>{value}</{tag}></ANNOTATION>')
    more += f' PARENT_REF="{parent}"' * bool(parent)
    return "\n".join(
        [f'<TIER TIER_ID="{name}" LINGUISTIC_TYPE_REF="{kind}"{more}>', *rows, "</TIER>"]
    )


def eaf(*tiers):
    times = {n: f'TIME_VALUE="{n}000"' * (n != 1) for n in range(8)}  # t1 is not aligned
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{n}" {time}/>' for n, time in times.items())
    types = "".join(
        f'<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="{name}" CONSTRAINTS="{rule}"/>'
        for name, rule in TYPES.items()
    )
    body = f"<TIME_ORDER>{slots}</TIME_ORDER>{''.join(tiers)}{types}"
    return f"<ANNOTATION_DOCUMENT>{body}</ANNOTATION_DOCUMENT>"


def speaker(names, who="A", span=(0, 2)):
    text, word, morph, gloss, pos, free = (f"{name}@{who}" for name in names.split())
    u, w1, w2, m1, m2, m3 = (f"{who}{n}" for n in range(6))

    def below(name, *values):
        cells = [(f"{name}{m}", m, v) for m, v in zip((m1, m2, m3), values, strict=True)]
        return tier(name, "one", morph, *cells)

    return "".join(
        [
            tier(text, "top", "", (u, span, "Kaluma mira")),
            tier(word, "many", text, (w2, u, "mira", w1), (w1, u, "Kaluma")),
            tier(morph, "many", word, (m1, w1, "kalu"), (m2, w1, "-ma", m1), (m3, w2, "mira")),
            below(pos, "n", "sfx", "vt"),
            below(gloss, "dog", "PL", "see"),
            tier(free, "one", text, (f"{who}f", u, "Dogs see."), more=' LANG_REF="eng"'),
        ]
    )


USUAL = "tx word mb ge ps ft"
WORDS = ["Kaluma/kalu-ma/dog-PL/n", "mira/mira/see/vt"]


@pytest.mark.parametrize(
    "names",
    [
        USUAL,
        "Utterance Words Morphemes Gloss POS Translation",
        "A_phrase-txt-kal A_word-txt-kal A_morph-txt-kal A_morph-gls-id "
        "A_morph-msa-en A_phrase-gls-en",
    ],
)
def test_speakers_take_turns_by_time(names):
    sentences, warnings = analysed(eaf(speaker(names, "A", (4, 6)), speaker(names, "B")))
    assert (list(map(analysis, sentences)), warnings) == ([WORDS, WORDS], [])
    assert [
        [s.comment(key) for key in ("speaker", "start", "end", "text_en")] for s in sentences
    ] == [
        ["B", "0.000", "2.000", "Dogs see."],
        ["A", "4.000", "6.000", "Dogs see."],
    ]


def test_unusual_names_follow_the_hierarchy():
    text = eaf(speaker("aa bb cc dd ee ff"))
    [sentence], [] = analysed(text)
    assert (analysis(sentence), sentence.translation) == (WORDS, "Dogs see.")
    words(text, warnings := Warnings())
    used = [warnings.reading.tiers[role] for role in ("word", "morph", "pos", "gloss")]
    assert used == [["bb"], ["cc"], ["ee"], ["dd"]]
    [named], _ = analysed(text, tiers="gloss=ee,pos=dd@A")
    assert named.glosses == ["n-sfx", "vt"]
    with pytest.raises(InputError, match='no tier is named "gg"'):
        words(text, tiers="gloss=gg")


def test_two_tiers_that_could_hold_the_words_need_the_option():
    forms = {"aa": "kalu", "bb": "kalú"}
    cells = [tier(name, "many", "u", (name, "1", form)) for name, form in forms.items()]
    text = eaf(tier("u", "top", "", ("1", (0, 2), "kalu")), *cells)
    with pytest.raises(InputError, match=r'"aa", "bb" could each hold the words.*--tiers'):
        words(text)
    assert words(text, tiers="word=bb") == [[("kalú", "_")]]


def test_markers_are_not_words_and_are_not_lost():
    forms = ["#", "kalu", "0", "=ya"]
    text = eaf(
        tier("ref", "top", "", ("u", (0, 2), "story_1")),
        tier("words", "many", "ref", *((f"w{n}", "u", form) for n, form in enumerate(forms))),
        tier(
            "gloss", "one", "words", ("g1", "w1", "dog"), ("g2", "w2", "0_he"), ("g3", "w3", "=Q")
        ),
        tier("graid", "one", "gloss", ("r1", "g1", "np:s")),
    )
    [sentence], _ = analysed(text)
    assert (sentence.sent_id, analysis(sentence)) == ("story_1", ["kalu/dog", "=ya/=Q"])
    assert misc(sentence, "graid") == ["np:s", None]
    assert sentence.comment("marker_after_word_0") == "#"
    assert sentence.comment("marker_after_word_1") == "0 Gloss=0_he"


@pytest.mark.parametrize(("kind", "parent"), [("timed", "text"), ("top", "")])
def test_words_and_translations_may_be_linked_by_time_alone(kind, parent):
    text = eaf(
        tier("text", "top", "", ("u", (0, 2), "kalu mira"), ("v", (2, 5), "tonga sapo!")),
        tier("words", kind, parent, ("b", (1, 2), "mira"), ("a", (0, 1), "kalu")),
        tier("gloss", "one", "words", ("c", "a", "dog"), ("d", "b", "see")),
        tier("translation", "top", "", ("f", (3, 5), "Birds sleep."), ("g", (6, 7), "Lost.")),
    )
    (first, second), [warning] = analysed(text)
    assert analysis(first) == ["kalu/dog", "mira/see"]
    assert (second.forms, second.translation) == (["tonga", "sapo", "!"], "Birds sleep.")
    assert 'Left out annotations of "translation"' in warning


def test_tiers_may_hold_whole_lines():
    lines = {"mb": "kalu-ma mira", "ge": "dog-PL see", "ps": "n vt"}
    below = [tier(name, "one", "tx", (name, "u", line)) for name, line in lines.items()]
    [sentence], _ = analysed(eaf(tier("tx", "top", "", ("u", (0, 2), "Kaluma mira")), *below))
    assert analysis(sentence) == WORDS


def test_morphemes_may_divide_the_utterance_itself():
    text = eaf(
        tier("tx", "top", "", ("u", (0, 2), "Kaluma mira")),
        tier("mb", "many", "tx", ("a", "u", "kalu"), ("b", "u", "-ma"), ("c", "u", "mira")),
        tier("ge", "one", "mb", ("d", "a", "dog"), ("e", "b", "-PL")),
    )
    assert analysis(analysed(text)[0][0]) == ["Kaluma/kalu-ma/dog-PL", "mira/mira"]


def test_a_transcription_alone_is_read():
    text = eaf(
        tier("Ana", "top", "", ("u", (3, 4), "Sapo.")), tier("Ben", "top", "", ("v", (0, 2), "Ke?"))
    )
    assert [sentence.text for sentence in analysed(text)[0]] == ["Ke?", "Sapo."]


def test_a_circle_of_tiers_is_refused():
    with pytest.raises(InputError, match="depends on itself"):
        words(eaf(tier("a", "one", "b", ("1", "2", "x")), tier("b", "one", "a", ("2", "1", "y"))))


def test_glosses_may_stand_beside_the_words():
    text = eaf(
        tier("ref", "top", "", ("u", (0, 2), "1")),
        tier("tx", "many", "ref", ("a", "u", "kalu"), ("b", "u", "mira")),
        tier("ge", "many", "ref", ("c", "u", "dog"), ("d", "u", "look at")),
    )
    assert analysis(analysed(text)[0][0]) == ["kalu/dog", "mira/look at"]
