"""ELAN's tiers get their roles by what they hold, as well as by their names."""

from pathlib import Path

import pytest

from ilps.corpus import Warnings
from ilps.reading.interlinear.tier_languages import named_language
from tests.reading.helpers import analysed, analysis, misc, parsed, words

CASES = Path(__file__).parent / "cases"
SAID = ["boluma tami rekta", "sanu dewita"]
WORDS = [line.split() for line in SAID]
FORMS = [word for line in WORDS for word in line]
GLOSSES = ["dog-PL", "fish", "eat-PST", "child", "sleep-PST"]
ENGLISH = ["The dogs ate fish.", "The child slept."]
FRENCH = ["Les chiens ont mangé du poisson.", "Le petit a dormi."]


def eaf(*tiers, more=""):
    """A tier is its id, its parent's, its values, and perhaps its attributes.

    An independent tier has values by their spans in seconds. Any other has a value, or a list
    of them, for each annotation of its parent.
    """
    ids, slots, body = {}, [], []
    for name, parent, values, *attributes in tiers:
        if parent:
            lists = [each if isinstance(each, list) else [each] for each in values]
            pairs = zip(ids[parent], lists, strict=False)
            cells = [(f'ANNOTATION_REF="{ref}"', value) for ref, each in pairs for value in each]
        else:
            slots += [time for span in values for time in span]
            link = 'TIME_SLOT_REF1="t{}" TIME_SLOT_REF2="t{}"'
            cells = [(link.format(*span), value) for span, value in values.items()]
        kind = "many" if parent and isinstance(values[0], list) else "one" if parent else name
        tag = "REF_ANNOTATION" if parent else "ALIGNABLE_ANNOTATION"
        ids[name] = [f"{name}{n}" for n in range(len(cells))]
        attributes = " ".join([f'LINGUISTIC_TYPE_REF="{kind}" PARENT_REF="{parent}"', *attributes])
        body.append(f'<TIER TIER_ID="{name}" {attributes}>')
        body += [
            f'<ANNOTATION><{tag} ANNOTATION_ID="{own}" {link}>{value}</{tag}></ANNOTATION>'
            for own, (link, value) in zip(ids[name], cells, strict=True)
        ]
        body.append("</TIER>")
    times = [f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n * 1000}"/>' for n in sorted({*slots})]
    more += '<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="many" CONSTRAINTS="Symbolic_Subdivision"/>'
    return "\n".join(["<ANNOTATION_DOCUMENT>", *times, *body, more, "</ANNOTATION_DOCUMENT>"])


def timed(values, start=0, length=4):
    return {(start + 10 * n, start + 10 * n + length): each for n, each in enumerate(values)}


def who(name):
    return f'PARTICIPANT="{name}"'


TEXT = ("tx", "", timed(SAID), who("Ana"))
DIVIDED = (TEXT, ("wd", "tx", WORDS))


def sentences(*tiers, more="", **options):
    return analysed(eaf(*tiers, more=more), **options)[0]


def glosses(*tiers, **options):
    return [gloss for sentence in sentences(*tiers, **options) for gloss in sentence.glosses]


def forms(*tiers, **options):
    return [list(sentence.forms) for sentence in sentences(*tiers, **options)]


LABELS = ["Opening move", "Closing move"]


@pytest.mark.parametrize(
    "tiers",
    [
        [("moves", "", timed(LABELS, 1, 2), who("coder")), TEXT],
        [("utterance function", "", timed(LABELS)), TEXT],
        [("moves", "", timed(["nod", "point"] * 3, 5), who("coder")), TEXT],
        [TEXT, ("arm", "", timed(LABELS), who("B")), ("ph", "arm", [["up", "down"], ["up"]])],
        [TEXT, ("roles", "tx", [["S", "O", "V"], ["S", "V"]])],
        [("Ana", "", timed(SAID)), ("moves", "", timed(LABELS, 1, 2))],
        [TEXT, ("orth", "", timed(["bóluma támi rékta", "sánu déwita"]), who("Ana"))],
    ],
)
def test_labels_are_not_speech(tiers):
    assert forms(*tiers) == WORDS


def test_a_further_speaker_is_speech_and_the_option_makes_any_tier_so():
    turns = ("Ben", "", timed(["keto", "mipa lun"], 5), who("Ben"))
    assert forms(*DIVIDED, turns) == [WORDS[0], ["keto"], WORDS[1], ["mipa", "lun"]]
    overlapping = ("tx@Ben", "", timed(["mhm", "mhm"], 1, 1))
    assert len(forms(*DIVIDED, overlapping)) == 4
    labels = ("moves", "", timed(LABELS))
    assert forms(TEXT, labels, tiers="text=moves") == [each.split() for each in LABELS]


def test_a_transcription_may_repeat_its_words():
    assert forms(("take", "", timed("abcd")), ("tx", "", timed(["bolu"] * 4))) == [["bolu"]] * 4


def test_speakers_may_share_one_tier_of_translations():
    other = ("tx@Ben", "", timed(["keto"], 5))
    shared = ("English", "", timed(ENGLISH) | timed(["Really?"], 5))
    found = [each.comment("text_en") for each in sentences(TEXT, other, shared)]
    assert found == [ENGLISH[0], "Really?", ENGLISH[1]]


@pytest.mark.parametrize(
    ("name", "code"),
    {
        "English": "en",
        "ENG": "en",
        "fte": "en",
        "Traducción al español": "es",
        "Traduction en français": "fr",
        "перевод_рус": "ru",
        "Tok Pisin": "tpi",
        "A_Nepali": "ne",
        "freeTranslationTur": "tr",
        "ft-id": "id",
        "B_phrase-gls-zh-CN": "zh",
        "A_ft": "",
        "ft_MS": "",
        "translation lit": "",
        "Translation to Mixtec": "",
        "pos": "",
        "Ben": "",
    }.items(),
)
def test_a_name_may_tell_a_language(name, code):
    assert named_language(name) == code


LANGUAGES = (
    '<LANGUAGE LANG_ID="L1" LANG_LABEL="English (eng)"/>'
    '<LANGUAGE LANG_ID="L2" LANG_LABEL="French"/>'
)


@pytest.mark.parametrize(
    "tiers",
    [
        [TEXT, ("Anglais", "tx", ENGLISH), ("Français", "tx", FRENCH)],
        [("English", "", timed(ENGLISH)), ("French", "", timed(FRENCH)), ("Ana", "", timed(SAID))],
        [TEXT, ("aa", "tx", ENGLISH, 'LANG_REF="L1"'), ("bb", "tx", FRENCH, 'LANG_REF="L2"')],
        [*DIVIDED, ("text_en", "tx", ENGLISH), ("gloss-fra", "tx", FRENCH)],
    ],
)
def test_translations_have_their_languages(tiers):
    found = sentences(*tiers, more=LANGUAGES)
    assert [[s.text, s.comment("text_en"), s.comment("text_fr")] for s in found] == [
        list(each) for each in zip(SAID, ENGLISH, FRENCH, strict=True)
    ]


def test_a_second_translation_keeps_its_name_and_a_placeholder_is_none():
    first, second = sentences(TEXT, ("ft", "tx", [ENGLISH[0], "***"]), ("ftn", "tx", FRENCH))
    assert (first.translation, first.comment("translation_ftn")) == (ENGLISH[0], FRENCH[0])
    assert (second.translation, "***" in second.comments) == (FRENCH[1], False)


@pytest.mark.parametrize(
    "values", [["bóluma támi rékta", "sánu déwita"], ["statement", "question"], ["1", "2"]]
)
def test_a_respelling_or_a_label_is_no_translation(values):
    assert sentences(TEXT, ("xx", "tx", values))[0].translation is None


@pytest.mark.parametrize("numbers", [["1", "2"], ["1.1", "1.2b"], ["tale 001", "tale 002"]])
def test_running_numbers_are_references(numbers):
    top = ("Utterance", "", timed(numbers))
    for below in (("wd", "Utterance", WORDS), ("xx", "Utterance", SAID)):
        found = sentences(top, below)
        assert [s.sent_id for s in found] == [each.replace(" ", "_") for each in numbers]
        assert [(s.text, s.comment("text_orig")) for s in found] == [(each, None) for each in SAID]


def test_numbers_for_tones_and_text_on_a_tier_of_references_are_text():
    assert forms(("tx", "", timed(["ma55", "lu21 ti33"]))) == [["ma55"], ["lu21", "ti33"]]
    top = ("A_phrase-segnum-en", "", timed(SAID))
    assert [s.sent_id for s in sentences(top, ("wd", top[0], WORDS))] == ["1", "2"]


LEMMAS = ["bolu", "tami", "rekan", "sanu", "dewian"]


@pytest.mark.parametrize(
    "values",
    [
        LEMMAS,
        ["bolu-ma", "tami", "rek-ta", "sanu", "dewi-ta"],
        ["Pl+Nom", "Sg+Acc", "Ind+Prt", "Sg+Nom", "Ind+Prt"],
        ["Number=Plur", "Case=Acc", "Tense=Past", "Case=Nom", "Tense=Past"],
        ["kal"] * 5,
    ],
)
def test_forms_and_tags_are_no_glosses_unless_they_are_named_so(values):
    other = ("xx", "wd", values)
    assert glosses(*DIVIDED, other) == [None] * 5
    assert glosses(*DIVIDED, other, ("yy", "wd", GLOSSES)) == GLOSSES
    assert glosses(*DIVIDED, other, tiers="gloss=xx") == values


def test_values_outrank_a_name():
    assert glosses(*DIVIDED, ("gloss", "wd", FORMS), ("yy", "wd", GLOSSES)) == GLOSSES
    assert glosses(*DIVIDED, ("morphemes", "wd", GLOSSES)) == GLOSSES
    assert glosses(*DIVIDED, ("yy", "wd", GLOSSES), tiers="note=yy") == [None] * 5


def test_lemmas_are_kept_for_words_and_for_morphemes():
    assert misc(sentences(*DIVIDED, ("Lexeme", "wd", LEMMAS))[0], "MLemma") == LEMMAS[:3]
    named = sentences(*DIVIDED, ("xx", "wd", LEMMAS), tiers="lemma=xx")
    assert misc(named[0], "MLemma") == LEMMAS[:3]
    rivals = sentences(*DIVIDED, ("lemma", "wd", [["bolu", "bolum"]]))
    assert misc(rivals[0], "MLemma")[0] == "bolu/bolum"
    morphs = ("A_morph-txt-kal", "wd", [["bolu", "=ma"]])
    cited = ("A_morph-cf-kal", morphs[0], ["bolun", "=mA"])
    first = sentences(*DIVIDED, morphs, cited, ("lemma", "wd", LEMMAS))[0]
    assert (misc(first, "MLemma")[0], misc(first, "WordLemma")[0]) == ("bolun=mA", "bolu")


@pytest.mark.parametrize("full", ["gloss-fr", "Français", "gn", "xx"])
@pytest.mark.parametrize("stray", [["", "fish"], ["***"] * 5, ["***", "fish", "***", "???"]])
def test_stray_glosses_do_not_displace_a_full_set(full, stray):
    french = ["chien-PL", "poisson", "manger-PST", "enfant", "dormir-PST"]
    tiers = (*DIVIDED, ("gloss-en", "wd", stray), (full, "wd", french))
    assert glosses(*tiers) == french
    if "fish" in stray:
        assert glosses(*tiers, gloss_lang="en")[1] == "fish"


@pytest.mark.parametrize(
    "tiers",
    [
        [("mb", "norm", [["bolu-ma", "tami", "rek-ta"]]), ("ge", "mb", GLOSSES)],
        [("mb", "norm", ["bolu-ma tami rek-ta"]), ("ge", "mb", ["dog-PL fish eat-PST"])],
        [("ge", "norm", ["dog-PL fish eat-PST"])],
        [("xx", "norm", WORDS[:1]), ("ge", "xx", GLOSSES)],
    ],
)
@pytest.mark.parametrize("heard", ["bolumtami rekta", "bolu matami rekta"])
def test_glosses_follow_the_line_that_they_depend_on(tiers, heard):
    [sentence] = sentences(("tx", "", timed([heard])), ("norm", "tx", SAID[:1]), *tiers)
    assert (sentence.forms, sentence.glosses) == (WORDS[0], GLOSSES[:3])
    assert (sentence.comment("text_orig"), sentence.translation) == (heard, None)


def test_the_last_derivation_gives_the_label():
    morphs = ("mb", "wd", [["bolu", "-ma"]])
    assert analysis(sentences(*DIVIDED, morphs, ("ps", "mb", ["v", "v>n"]))[0])[0].endswith("/n")


@pytest.mark.parametrize(
    ("links", "url"),
    [
        ('MEDIA_URL="file:///C:/Ana/a.wav" RELATIVE_MEDIA_URL="./a.wav"', "./a.wav"),
        (
            'MEDIA_URL="https://example.org/a.wav" RELATIVE_MEDIA_URL="a.wav"',
            "https://example.org/a.wav",
        ),
        ('MEDIA_URL="a.wav"', "a.wav"),
    ],
)
def test_the_text_begins_a_document_and_keeps_its_recording(links, url):
    media = '<MEDIA_DESCRIPTOR MIME_TYPE="video/mp4" MEDIA_URL="a.mp4"/>'
    media += f'<MEDIA_DESCRIPTOR MIME_TYPE="audio/x-wav" {links}/>'
    found = sentences(("tx", "", timed(["", *SAID], 0.5)), more=media)
    assert [s.comments.startswith("# newdoc\n") for s in found] == [True, False]
    assert [(s.comment("sound_url"), s.comment("start")) for s in found] == [
        (url, "10.500"),
        (url, "20.500"),
    ]


def test_the_choice_is_reported():
    text = eaf(*DIVIDED, ("xx@A", "wd", GLOSSES), ("yy", "wd", LEMMAS), ("English", "tx", ENGLISH))
    words(text, warnings := Warnings())
    roles = {"text": ["tx"], "word": ["wd"], "gloss": ["xx"], "translation": ["English"]}
    assert warnings.reading.tiers == roles
    assert warnings.reading.choices == ["tx", "wd", "xx", "yy", "English", "xx@A"]


def test_text_may_be_on_a_speakers_tier_or_below_an_empty_one():
    assert forms(("SP1", "", timed(SAID))) == WORDS
    assert forms(("utterance", "", timed(["", ""])), ("kal", "utterance", SAID)) == WORDS


def test_whole_lines_with_other_names_are_known_by_their_values():
    lines = ("xx", "tx", ["bolu-ma tami rek-ta"]), ("yy", "tx", ["dog-PL fish eat-PST"])
    first = sentences(TEXT, *lines, ("fr", "tx", ["Собаки ели рыбу."]))[0]
    assert analysis(first)[0] == "boluma/bolu-ma/dog-PL"
    assert first.comment("text_ru") == "Собаки ели рыбу."


@pytest.mark.parametrize("name", sorted(each.name for each in CASES.glob("*.eaf")))
def test_naming_the_reported_tiers_changes_nothing(name):
    chosen = parsed(CASES / name, warnings := Warnings())
    pairs = [f"{role}={each}" for role, names in warnings.reading.tiers.items() for each in names]
    assert parsed(CASES / name, tiers=",".join(pairs)) == chosen
