"""Words and sentences from plain text. In the expected values, | ends a sentence and ¦ is a bar."""

import re

import pytest

from ilps.corpus import Warnings
from ilps.corpus.conllu.writer import write
from ilps.errors import InputError
from ilps.reading import Orthography, ReadOptions, read
from tests.reading.helpers import chain, parsed, validator_report, words


def shown(sentences):
    return " | ".join(" ".join(sentence.forms).replace("|", "¦") for sentence in sentences)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dogs bark. Cats don't, do they?", "Dogs bark . | Cats don't , do they ?"),
        ("dogs bark. cats sleep.", "dogs bark . | cats sleep ."),
        ("It has approx. ten. Good", "It has approx . ten . | Good"),
        ("Dr. J. Doe paid $1,000.50 at 10:30.", "Dr. J. Doe paid $ 1,000.50 at 10:30 ."),
        (
            "“Why?” he asked. (Nobody knew.) So...",
            "“ Why ? ” he asked . | ( Nobody knew . ) | So ...",
        ),
        ("« Oui ! » Il part.", "« Oui ! » | Il part ."),
        ("'Go,' she said to the 'dog'.", "' Go , ' she said to the ' dog ' ."),
        ("Ana 'ala mo. Ana fale' mo.", "Ana 'ala mo . | Ana fale' mo ."),
        ("k'iche' tz’i’ ʻōlelo ʔaʔ 'ala", "k'iche' tz’i’ ʻōlelo ʔaʔ 'ala"),
        ("well-known na=ku ka:n -- yes", "well-known na=ku ka:n -- yes"),
        ("See https://a.org/x?y=1, or a@b.org.", "See https://a.org/x?y=1 , or a@b.org ."),
        ("A title\n\nIt is\nwrapped.", "A title | It is wrapped ."),
        ("यह घर है। वह क्\u200dया है?", "यह घर है । | वह क्\u200dया है ?"),
        ("می\u200cخواهم بروم؟ بله، خوب.", "می\u200cخواهم بروم ؟ | بله ، خوب ."),
        ("ሰላም፡ነው። እሺ።", "ሰላም ፡ ነው ። | እሺ ።"),
        ("Τι κάνεις; Καλά.", "Τι κάνεις ; | Καλά ."),
        ("Ինչպե՞ս ես։ Լավ։", "Ինչպե՞ս ես ։ | Լավ ։"),
        ('צה"ל בא.', 'צה"ל בא .'),
        ("¿Qué? ¡Sí! 👩\u200d🔬", "¿ Qué ? | ¡ Sí ! | 👩\u200d🔬"),
        # Letters that look like punctuation.
        ("Ju|'hoan n!'an ||gam (!Xóõ) ≠a g!Xo.", "Ju¦'hoan n!'an ¦¦gam ( !Xóõ ) ≠a g!Xo ."),
        ("Ti //Hus /Xam /kalu/ and/or a | b", "Ti //Hus /Xam / kalu / and / or a ¦ b"),
        ("Ta ?ala ka?a? Ii! !A", "Ta ?ala ka?a ? | Ii ! | !A"),
        ("Ma˥˩ ˖ka ba꞉ yi˗ ^_^", "Ma˥˩ ˖ka ba꞉ yi˗ ^ _ ^"),
        ("ང་ ཁྱི་ ལ་ དགའ། ཁོ་ ཡོང་།", "ང་ ཁྱི་ ལ་ དགའ ། | ཁོ་ ཡོང་ །"),
        # What keyboards give for full stops.
        ("সে গেল | মা এল|| তুমি যাও৷ এস", "সে গেল ¦ | মা এল ¦¦ | তুমি যাও ৷ | এস"),
        ("ልጁ:ሄደ:: ውሻው:ተኛ፡: a::B", "ልጁ : ሄደ :: | ውሻው : ተኛ ፡: | a : : B"),
        ("وہ گھر گیا- میں آیا-", "وہ گھر گیا - | میں آیا -"),
        ("Լավ է: Գնա:", "Լավ է : | Գնա :"),
        # Initials, and stops with no space after them.
        ("प्रो. एम.एस. राव आए। ড. রায় এল।", "प्रो. एम.एस. राव आए । | ড. রায় এল ।"),
        ("यह किताब है. लड़का आया.", "यह किताब है . | लड़का आया ."),
        ("جاء د. محمد. ثم ذهب.", "جاء د. محمد . | ثم ذهب ."),
        ("Mr.Juma.Nani?Ni!Ph.D Node.JS", "Mr. Juma . | Nani ? | Ni ! | Ph . D Node . JS"),
        ("我 爱 你 。 他 来 了 。", "我 爱 你 。 | 他 来 了 。"),
    ],
)
def test_splitting(text, expected):
    sentences = list(read(text))
    assert shown(sentences) == expected
    assert re.fullmatch(" ?".join(re.escape(s.text) for s in sentences), " ".join(text.split()))
    assert validator_report(parsed(text)) == ""


def test_combining_marks_stay_with_their_letters():
    assert next(read("e\u0323\u0301ko\u0300, n\u0303a")).forms == ["\u1eb9\u0301kò", ",", "ña"]


@pytest.mark.parametrize(
    "text",
    ["我爱你。", "これはペンです。\nはい、そうです。", "ฉันรักเธอมาก และเธอก็รักฉัน", "ཁོ་སློབ་གྲྭ་ལ་འགྲོ།"],
)
def test_a_script_without_spaces_needs_split_words(text):
    with pytest.raises(InputError, match=r"line 1: .*without spaces.*horizontal"):
        words(text)


def test_a_long_text_is_split_the_same_throughout():
    sentences = list(read("The dog's bowl is\nempty. " * 6000, ReadOptions(format="text")))
    assert {sentence.text for sentence in sentences} == {"The dog's bowl is empty."}
    assert [sentence.line for sentence in sentences] == list(range(1, 6001))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\u202bשלום\u200f \u200f.\u202c\u200f \u2067מה?\u2069 \u200c טוב", "שלום . | מה ? | טוב"),
        ("برو؟\u200c بله\u061c", "برو ؟ | بله"),
        (
            "Ada anak- \n  anak, ber\xad\nmain 1-\n2 a-\n\nB",
            "Ada anak-anak , bermain 1 - 2 a - | B",
        ),
        ("Il a 1\u202f234\xa0567,5\xa0€ en 1990\xa0100", "Il a 1\u202f234\xa0567,5 € en 1990 100"),
        ("Mi g|a ho\nHa n|a ku\n|aoh ku", "Mi g¦a ho Ha n¦a ku ¦aoh ku"),
        ("बच्चा सो गया|माँ आई\nवह गया|तुम आओ", "बच्चा सो गया ¦ | माँ आई वह गया ¦ | तुम आओ"),
    ],
)
def test_what_is_no_word(text, expected):
    assert shown(read(text)) == expected
    assert validator_report(parsed(text)) == ""


def test_lines_are_counted_across_a_joined_word():
    assert [sentence.line for sentence in read("An anak-\nanak came.\nIt left.")] == [1, 3]
    assert shown(read("anak-\nanak", ReadOptions(format="lines"))) == "anak - | anak"


def test_direction_marks_in_split_text():
    assert words("a/X\u200f \u200fb/X\n") == [[("a", "X"), ("b", "X")]]
    assert words("a \u200f b", format="horizontal") == [[("a", "_"), ("b", "_")]]


@pytest.mark.parametrize(
    ("known", "text", "expected"),
    [
        ("'a fale'", "Ko ‘a he fale’. 'Go,' ia.", "Ko ‘a he fale’ . | ' Go , ' ia ."),
        ("'a 'alu 'oku", "'Oku 'ita he fale'.", "'Oku 'ita he fale' ."),
        ("ki:", "Ki: am ba: g.", "Ki: am ba : g ."),
        ("ki: ma: do: am", "Ki: am: ba: g.", "Ki: am : ba: g ."),
        ("ki: ma: do: : : : :", "Ki: ba: g.", "Ki: ba : g ."),
        ("=ka =le =mo k@l b@n t@m", "A =yi s@r.", "A =yi s@r ."),
        ("ba? approx. Gen.", "Ba? Approx. Ten. Gen. Li", "Ba? Approx. Ten . | Gen. Li"),
        ("no. no", "See no. 5 or no. Go.", "See no. 5 or no . | Go ."),
        ("bermain", "Ia ber-\nmain anak-\nanak", "Ia bermain anak-anak"),
        ("e\u0301: a", "É: a", "É: a"),
    ],
)
def test_known_words_teach_the_splitter(known, text, expected):
    sentences = parsed([" ".join(f"{word}/X" for word in [*known.split(), "end"])]).encode()
    for orthography in Orthography(sentences=sentences), Orthography(listed=known.split()):
        assert shown(read(text, orthography=orthography)) == expected


def test_a_stop_that_an_annotator_left_on_the_last_word_teaches_nothing():
    orthography = Orthography(sentences=parsed(["Dogs/X bark./X"]).encode())
    assert shown(read("Dogs bark. Go.", orthography=orthography)) == "Dogs bark . | Go ."


@pytest.mark.parametrize(
    ("code", "text", "expected", "warned"),
    [
        (
            "en",
            "I can’t; Jo's dogs' I'd've cannot.",
            "I ca n’t ; Jo 's dogs ' I 'd 've can not .",
            0,
        ),
        (
            "fr",
            "L'eau du puits, qu’a-t-il aujourd'hui ?",
            "L' eau de le puits , qu’ a -t-il aujourd'hui ?",
            1,
        ),
        ("it", "Nella casa dell’amico c'è.", "In la casa di l’ amico c' è .", 1),
        ("es", "Voy al río.", "Voy a el río .", 1),
        ("pt", "À casa da mãe.", "A a casa de a mãe .", 1),
        ("de", "Im Haus am IM.", "In dem Haus an dem IM .", 0),
        ("he", "הלכתי לבית.", "הלכתי לבית .", 1),
        ("quc", "K'o l'e don't.", "K'o l'e don't .", 0),
    ],
)
def test_a_named_language_is_split_as_its_treebanks_or_warned_of(code, text, expected, warned):
    [sentence] = read(text, warnings=(warnings := Warnings()), orthography=Orthography([code]))
    assert (shown([sentence]), sentence.text) == (expected, text)
    assert len(warnings.messages()) == warned
    assert validator_report(write(sentence, *chain(sentence), tags=["X"] * len(sentence))) == ""


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Cats don’t bark.", """"don't".*English.*--lang"""),
        ("She can't swim.", """"can't".*English"""),
        ("L'homme dort.", """"l'homme".*French"""),
        ("Ich bin im Haus.", '"im".*German'),
        ("הלכתי לבית.", "Hebrew"),
        ("Na'e 'alu do na ki he fale.", None),
        ("The dog slept.", None),
    ],
)
def test_clitics_of_an_unnamed_language_get_a_warning(text, message):
    words(text, warnings := Warnings())
    assert [bool(re.search(message, m)) for m in warnings.messages()] == [True] * bool(message)
