import pytest

from ilps.errors import InputError, OptionError
from tests.reading.helpers import analysed, analysis, misc, read_all, tiers_read, words

RECORD = """\
\\_sh v3.0  400  Text

\\id Hunting
\\ref hunt 001
\\ELANBegin 1.250
\\ELANParticipant Ana
\\tx Kaluma   nimira,
\\mb kalu -ma ni-  mira
\\ge dog  -PL 3SG- see
\\ps n    -sfx pfx- vt

\\tx tongaya.
\\mb tonga =ya
\\ge bird  =ACC
\\ps n     =case

\\ft The dogs saw
a bird.
\\nt Said twice.
"""
WORDS = [
    "Kaluma/kalu-ma/dog-PL/n",
    "nimira/ni-mira/3SG-see/vt",
    ",",
    "tongaya/tonga=ya/bird=ACC/n",
    ".",
]


def test_a_wrapped_record_is_one_sentence_with_all_of_its_fields():
    [sentence], warnings = analysed(RECORD)
    assert analysis(sentence) == WORDS
    assert misc(sentence, "MPos")[:2] == ["n-sfx", "pfx-vt"]
    assert (set(sentence.tags), sentence.own_labels, warnings) == ({"_"}, True, [])
    assert sentence.comments.splitlines() == [
        "# newdoc id = Hunting",
        "# sent_id = hunt_001",
        "# text = Kaluma nimira, tongaya.",
        "# ref = hunt 001",
        "# id = Hunting",
        "# start = 1.250",
        "# speaker = Ana",
        "# translation = The dogs saw a bird.",
        "# nt = Said twice.",
        "# xpos = own labels",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "\\t Kaluma nimira, tongaya.\n\\m kalu-ma ni-mira tonga=ya\n"
        "\\g dog-PL 3SG-see bird=ACC\n\\p n-sfx pfx-vt n=case\n\\f The dogs saw a bird.",
        "\\t Kaluma nimira, tongaya.\n\\m kalu - ma ni - mira tonga = ya\n"
        "\\g dog - PL 3SG - see bird = ACC\n\\p n vt n",
        "\\ref 1\n\\tx Kaluma nimira, tongaya.\n\\mb kalu -ma ni- mira\n\\ge dog PL 3SG see\n"
        "\\ps n sfx pfx vt\n\n\\mb tonga =ya\n\\ge bird ACC\n\\ps n case",
        "\\tx\tKaluma\tnimira,\ttongaya.\n\\mb\tkalu-ma\tni-mira\ttonga=ya\n"
        "\\ge\tdog -PL\t3SG- see\tbird =ACC\n\\ps\tn\tvt\tn",
    ],
)
def test_other_markers_and_spacing_give_the_same_words(text):
    [sentence], warnings = analysed(text)
    assert (analysis(sentence), warnings) == (WORDS, [])


@pytest.mark.parametrize("width", [len, lambda cell: len(cell.encode())])
def test_columns_settle_compounds_and_glosses_with_spaces(width):
    def line(marker, *cells):
        return f"\\{marker} " + "".join(c + " " * (12 - width(c)) for c in cells) + "\n"

    text = line("tx", "ŋəŋəmɔ", "", "tɔŋa", "mira") + line("mb", "ŋəŋa", "mɔ", "tɔŋa", "mira")
    [sentence], warnings = analysed(text + line("ge", "dog", "house", "tree frog", "see"))
    assert analysis(sentence) == [
        "ŋəŋəmɔ/ŋəŋa-mɔ/dog-house",
        "tɔŋa/tɔŋa/tree frog",
        "mira/mira/see",
    ]
    assert warnings == []


@pytest.mark.parametrize("glosses", ["dog bird", "dog  see  bird  ACC", "dog -PL see"])
def test_glosses_that_do_not_line_up_are_kept_aside_and_reported(glosses):
    good = "\\ref 1\n\\tx kalu mira\n\\ge dog see\n\n"
    (first, second), [warning] = analysed(f"{good}\\ref 2\n\\tx kalu mira tonga\n\\ge {glosses}\n")
    assert (first.glosses, second.glosses) == (["dog", "see"], [None] * 3)
    assert second.comment("unaligned_glosses") == " ".join(glosses.split())
    assert warning.startswith("On line 7, in sentence 2, the glosses do not line up")


def test_sentences_without_references_end_at_blank_lines_or_translations():
    text = "\\t a b\n\\g A B\n\n\\t c d\n\\g C D\n\\l One.\n\\t e\n\\g E\n\\f Two.\n\\l Three."
    sentences, _ = analysed(text)
    assert [(s.sent_id, s.text, s.translation) for s in sentences] == [
        ("1", "a b", None),
        ("2", "c d", "One."),
        ("3", "e", "Two."),
    ]
    assert sentences[2].comment("translation_l") == "Three."


def test_references_that_recur_give_distinct_ids():
    sentences, _ = analysed("\\ref a/1\n\\tx kalu\n" * 3)
    assert [sentence.sent_id for sentence in sentences] == ["a_1", "a_1-2", "a_1-3"]


def test_unusual_markers_are_named_by_the_option():
    text = "\\nr 7\n\\aa kalu mira\n\\bb dog see\n\\cc L H\n\\nr 8\n\\aa tonga\n\\bb bird\n"
    with pytest.raises(InputError, match=r'"nr", "aa", "bb", "cc".*--tiers'):
        words(text)
    assert "Found no glosses" in analysed(text, tiers="word=aa")[1][0]
    (first, second), _ = analysed(text, tiers="word=\\aa, gloss=bb")
    assert (analysis(first), misc(first, "cc")) == (["kalu/dog", "mira/see"], ["L", "H"])
    assert second.sent_id == "8"
    with pytest.raises(InputError, match='no marker is named "dd"'):
        words(text, tiers="word=aa,gloss=dd")
    with pytest.raises(OptionError, match="The roles are text, word"):
        words(text, tiers="wort=aa")


def test_a_second_line_of_glosses_is_kept():
    text = "\\tx kalu\n\\gn perro\n\\ge dog\n"
    [english], _ = analysed(text)
    assert (english.glosses, misc(english, "gn")) == (["dog"], ["perro"])
    assert tiers_read(text) == {"text": ["tx"], "gloss": ["ge"]}
    assert analysed(text, gloss_lang="es")[0][0].glosses == ["perro"]


def test_only_mapped_labels_and_capital_upos_become_tags():
    text = "\\tx a b c d\n\\ps n VERB noun v_tr\n"
    assert [tag for _, tag in words(text, tag_map={"v tr": "AUX"})[0]] == ["_", "VERB", "_", "AUX"]


@pytest.mark.parametrize(
    ("typed", "tokens"),
    [
        ("“kalu,” mira?!", "“ kalu , ” mira ?!"),
        ("ka: 'ala' !oma (tonga) mir(a).", "ka: 'ala' !oma ( tonga ) mir(a) ."),
        ("‘kalu mira’ e\u0301", "‘ kalu mira ’ é"),
    ],
)
def test_glued_punctuation_is_split_and_letters_are_not(typed, tokens):
    [sentence], _ = analysed(f"\\tx {typed}")
    assert " ".join(sentence.forms) == tokens
    assert sentence.text == typed.replace("e\u0301", "é")


def test_a_gloss_keeps_bars_and_backslashes():
    [sentence], _ = analysed("\\tx a b c\n\\ge he|she father\\pl go\\PST")
    assert sentence.glosses == ["he|she", "father\\pl", "go\\PST"]
    assert misc(sentence, "Gloss")[::2] == ["he\\pshe", "go\\PST"]


def test_an_overlong_sentence_is_refused():
    with pytest.raises(InputError, match=r"line 2: the sentence has 300,000 words"):
        read_all("\\ref 1\n\\tx " + "a " * 300_000)


@pytest.mark.parametrize(
    "text",
    [
        "\\documentclass{article}\n",
        "\\ea\n\\gll kalu-ma mira\\\\\ndog-PL see\\\\\n\\glt `Dogs see.'\n\\z\n",
        "%\\ref 1\n\\exg.kalu mira\\\\\ndog see\\\\\nDogs see.\n",
    ],
)
def test_latex_is_refused(text):
    with pytest.raises(InputError, match="this looks like LaTeX"):
        words(text)


@pytest.mark.parametrize(
    "text",
    [
        "\\tx  bolu  tami  rek\n\\geN       fish  eat",
        "\\tx bolu  tami  rek\n\\mb       tami  rek\n\\ge       fish  eat",
    ],
)
def test_the_first_word_may_lack_its_gloss(text):
    assert analysed(text)[0][0].glosses == [None, "fish", "eat"]


@pytest.mark.parametrize(
    "empty",
    [
        "\\ref 1\n\\tx\n\\ELANParticipant Ana\n\\ft She sleeps.\n\n\\ref 2\n",
        "\\ref 1\n\\ft She sleeps.\n\\ref 2\n",
        "\\t\n\\m\n\\f She sleeps.\n\n",
    ],
)
def test_a_record_without_text_gives_the_next_nothing(empty):
    [sentence], [warning] = analysed(f"{empty}\\t bolu rek\n\\g dog see\n")
    assert "sleeps" not in sentence.comments and "Ana" not in sentence.comments
    assert warning.startswith("Left out what has no words (1 phrase, first on line")


def test_the_translation_of_a_title_is_not_a_sentences():
    [sentence], _ = analysed("\\id Bolu\n\\ft The dog\n\\ref 1\n\\tx bolu rek\n")
    assert (sentence.translation, sentence.comment("title")) == (None, "The dog")


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("id A|ref 1|tx a|ref 2|tx b|id B|ref 1|tx|ft Gone.|ref 2|tx c", ["A", None, "B"]),
        ("id A|tx a|ft X.|tx b|ft X.|id B|tx c|ft X.|tx d|ft X.", ["A", None, "B", None]),
        ("name A|ref 1|tx a|ref 2|tx b|name B|ref 3|tx c", ["A", None, "B"]),
        ("ref 1|id A|tx a|ref 2|id A|tx b|ref 3|id B|tx c", ["A", None, "B"]),
        ("id 1|tx a|ft X.|id 2|tx b|ft X.", [None, None]),
        ("ref 1|tx a|id 17|ref 2|tx b|ref 3|tx c|id 18 4", [None, None, None]),
        ("id 1|ref x1|tx a|id 2|ref x2|tx b", [None, None]),
    ],
)
def test_each_text_begins_a_document(text, titles):
    sentences, _ = analysed("\\" + text.replace("|", "\n\\"))
    assert [sentence.comment("newdoc id") for sentence in sentences] == titles
