import pytest

from tests.reading.helpers import analysed, analysis, tiers_read

ONE = "kalu-ma mira tonga", "dog-PL see.PST bird", "‘The dogs saw a bird.’"
TWO = "ni-sapo ke.", "1SG-sleep here", "‘I sleep here.’"
WORDS = [
    ["kalu-ma/kalu-ma/dog-PL", "mira/mira/see.PST", "tonga/tonga/bird"],
    ["ni-sapo/ni-sapo/1SG-sleep", "ke/ke/here", "."],
]


def typed(numbers=("", ""), lines=3, within="\n", between="\n\n", quotes="‘’"):
    text = between.join(
        n + within.join(e[:lines]) for n, e in zip(numbers, (ONE, TWO), strict=True)
    )
    return text.replace("‘", quotes[:1]).replace("’", quotes[1:])


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n\n\n"])
@pytest.mark.parametrize("quotes", ["‘’", "''", '""', "`'", ""])
@pytest.mark.parametrize(
    "numbers", [("", ""), ("(1) ", "(2)\t"), ("1. ", "2.\n"), ("(4) a. ", "b. ")]
)
def test_examples_are_read_however_they_are_laid_out(numbers, quotes, between):
    sentences, warnings = analysed(typed(numbers, between=between, quotes=quotes))
    assert (list(map(analysis, sentences)), warnings) == (WORDS, [])
    assert [s.translation for s in sentences] == ["The dogs saw a bird.", "I sleep here."]
    assert [s.sent_id for s in sentences] == (["4a", "4b"] if "a" in numbers[0] else ["1", "2"])


@pytest.mark.parametrize(
    "text",
    [
        typed(lines=2),
        typed(lines=2, between="\n"),
        typed(within="\n\n"),
        typed(within="\n\n", quotes=""),
        typed().replace("\n‘", "\n\n‘"),
        typed().replace(" ", "\t"),
        typed(("(1) ", "(2) "), within="\n    "),
    ],
)
def test_spacing_and_translations_are_optional(text):
    sentences, warnings = analysed(text)
    assert (list(map(analysis, sentences)), warnings) == (WORDS, [])


def test_an_unsegmented_line_gives_the_forms():
    [sentence], _ = analysed("\n".join(["(3) Kaluma mira tonga.", *ONE]) + " (Notebook 2)")
    assert analysis(sentence) == ["Kaluma/kalu-ma/dog-PL", *WORDS[0][1:], "."]
    assert (sentence.text, sentence.comment("source")) == ("Kaluma mira tonga.", "(Notebook 2)")


def test_an_example_may_have_a_heading_labels_and_wrapped_lines():
    text = "(1) Kalu (field notes)\nkalu-ma mira\ndog-PL see\nn vt\n"
    text += "tonga-ya\nbird-ACC\nn\n'Dogs see.'"
    [sentence], [warning] = analysed(text)
    assert analysis(sentence) == [
        "kalu-ma/kalu-ma/dog-PL/n",
        "mira/mira/see/vt",
        "tonga-ya/tonga-ya/bird-ACC/n",
    ]
    assert sentence.comment("note") == "Kalu (field notes)"
    assert "no glosses" in warning


@pytest.mark.parametrize(
    "text",
    [
        "kalu mira tonga\ndog see bird\n'The dog saw a bird.'",
        "kalu mira tonga\ndog see bird\nThe dog sees a bird.",
        "kalu-ma mira tonga\ndog-pl see bird",
        "kalu-ma mira tonga\ndog-ᴘʟ see bird",
        "kalu ma tonga\ndog PL bird",
        "ni mira tonga\n1sg ver pájaro\n«Veo un pájaro.»",
    ],
)
def test_glosses_are_known_with_few_abbreviations_or_none(text):
    [sentence], warnings = analysed(text)
    assert (sentence.glosses, warnings) == (text.split("\n")[1].split(), [])


def test_an_example_that_does_not_line_up_is_reported():
    (first, second), [warning] = analysed(typed().replace(" bird\n", "\n"))
    assert (first.forms, first.glosses) == (["kalu-ma", "mira", "tonga"], [None] * 3)
    assert first.translation == "The dogs saw a bird."
    assert analysis(second) == WORDS[1]
    assert warning.startswith("On line 2, in sentence 1, the glosses do not line up")


@pytest.mark.parametrize(
    "text",
    [
        "The tide comes in\nthe boats go out\nand gulls fly by\n\nThe rain is cold\nit is late",
        "Row the little boat\ngently down the stream\nGently down the stream we go.",
        "The well-known road was long,\nthe far-off hills were blue,\n“Come home,” she sang.",
        "We met at NATO today.\nThe anti-NATO march was loud.\nIt ended at noon.",
        "1. Buy some milk\n2. Call the bank\n3. Feed the cat",
        "THE PAST IS GONE\nTHE FUTURE IS NOT",
        "Visit our new shop\nat example.com this week",
        'He opened it slowly.\nShe said nothing more.\n"Go away."',
    ],
)
def test_prose_and_verse_stay_text(text):
    sentences, warnings = analysed(text)
    assert not any(sentence.own_labels for sentence in sentences)
    assert not any("glossed" in warning for warning in warnings)


@pytest.mark.parametrize(
    "text",
    [
        "kalu mira tonga\nhound behold fowl\n'The dog saw a bird.'",
        "kalu mira tonga\ndog bird\n'The dog saw a bird.'",
        "Plurals are marked.\n\nSo they say.\n\nIt is so.\n\nHere is one.\n\n" + "\n".join(ONE),
    ],
)
def test_a_near_miss_is_not_silently_prose(text):
    assert any("looks like a glossed example" in w and "--format" in w for w in analysed(text)[1])
    assert analysed(text, format="interlinear")[0][0].translation.startswith("The dog")


def test_examples_with_no_glosses_are_sentences_too():
    text = typed(("(1) ", "(2) ")) + "\n(3) sapo ke\n'Sleep here.'\n(4) mira\n(5) tonga"
    sentences, warnings = analysed(text)
    assert [(s.sent_id, s.text, s.translation) for s in sentences[2:]] == [
        ("3", "sapo ke", "Sleep here."),
        ("4", "mira", None),
        ("5", "tonga", None),
    ]
    assert warnings == []


@pytest.mark.parametrize(
    "lines",
    [
        ["Kaluma mira tonga", "[kaɫuma miɾa tɔŋa]", ONE[0], ONE[1]],
        ["Kaluma mira tonga", "kʰɐɫʊmɐ mɪɾɐ tɔŋɐ", ONE[0], ONE[1]],
        ["Калума мира тонга", "Kaluma mira tonga", "/kaluma mira toŋa/", ONE[0], ONE[1]],
        ["Kaluma mira tonga", ONE[0], "[kaɫuma miɾa tɔŋa]", ONE[1]],
        ["Kalu (field notes)", "Kaluma mira tonga", ONE[0], ONE[1]],
        ["Kaluma mira tonga", ONE[0], "*** *** ***", ONE[1]],
        ["Kaluma mira tonga", ONE[0], ONE[1], "perro-PL ver.PST pájaro"],
    ],
)
def test_further_lines_are_comments(lines):
    example = "\n".join([*lines, ONE[2]])
    sentences, warnings = analysed(f"(1) {example}\n(2) {example}")
    assert (len(sentences), warnings) == (2, [])
    for sentence in sentences:
        assert analysis(sentence) == ["Kaluma/kalu-ma/dog-PL", *WORDS[0][1:]]
        assert sentence.translation == "The dogs saw a bird."
        assert all(line in sentence.comments for line in lines if line not in ONE)
    assert tiers_read(example)["gloss"] == [f"line {lines.index(ONE[1]) + 1}"]


def test_a_wrapped_example_may_repeat_its_words():
    [sentence], _ = analysed("(1) kalu mira\ndog see\nkalu-ma mira\ndog-PL see\n'Dogs see.'")
    assert sentence.glosses == ["dog", "see", "dog-PL", "see"]


@pytest.mark.parametrize(
    ("line", "glosses"),
    [
        ("dog-PL   see.PST", ["dog-PL", "see.PST", None]),
        ("         see.PST  bird", [None, "see.PST", "bird"]),
        ("dog-PL            tree frog", ["dog-PL", None, "tree frog"]),
    ],
)
def test_columns_show_which_words_are_glossed(line, glosses):
    [sentence], _ = analysed(f"(1) kalu-ma  mira     tonga\n    {line}\n    'Dogs saw it.'")
    assert sentence.glosses == glosses


def test_translations_may_name_their_languages():
    lines = [*ONE[:2], "English: 'The dogs saw a bird.'", "Spanish: Los perros vieron un pájaro."]
    [sentence], _ = analysed("\n".join(lines))
    assert sentence.comment("text_en") == "The dogs saw a bird."
    assert sentence.comment("text_es") == "Los perros vieron un pájaro."
