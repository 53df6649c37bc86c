"""Words and sentences from plain text. In the expected values, | ends a sentence."""

import pytest

from ilps.corpus import ReadOptions, read
from ilps.errors import InputError
from tests.corpus.helpers import parsed, validator_report, words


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
        ("我 爱 你 。 他 来 了 。", "我 爱 你 。 | 他 来 了 。"),
    ],
)
def test_splitting(text, expected):
    sentences = list(read(text))
    assert " | ".join(" ".join(sentence.forms) for sentence in sentences) == expected
    assert " ".join(sentence.text for sentence in sentences) == " ".join(text.split())
    assert validator_report(parsed(text)) == ""


def test_combining_marks_stay_with_their_letters_unnormalised():
    assert next(read("e\u0323\u0301ko\u0300, n\u0303a")).forms == [
        "e\u0323\u0301ko\u0300",
        ",",
        "n\u0303a",
    ]


@pytest.mark.parametrize(
    "text", ["我爱你。", "これはペンです。\nはい、そうです。", "ฉันรักเธอมาก และเธอก็รักฉัน"]
)
def test_a_script_without_spaces_needs_split_words(text):
    with pytest.raises(InputError, match=r"line 1: .*without spaces.*horizontal"):
        words(text)


def test_a_long_text_is_split_the_same_throughout():
    sentences = list(read("The dog's bowl is\nempty. " * 6000, ReadOptions(format="text")))
    assert {sentence.text for sentence in sentences} == {"The dog's bowl is empty."}
    assert [sentence.line for sentence in sentences] == list(range(1, 6001))
