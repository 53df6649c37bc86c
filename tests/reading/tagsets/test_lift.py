import pytest

from ilps.corpus import Warnings
from ilps.errors import InputError
from ilps.reading import ReadOptions, read_word_list
from tests.reading.helpers import words


def entry(form, kind, *labels, more=""):
    senses = "".join(f'<sense><grammatical-info value="{label}"/></sense>' for label in labels)
    unit = f'<lexical-unit><form lang="kal"><text>{form}</text></form></lexical-unit>'
    return (
        f'<entry id="{form}">{unit}<trait name="morph-type" value="{kind}"/>{senses}{more}</entry>'
    )


ALLOMORPH = '<variant><form lang="kal"><text>kal<span>o</span></text></form></variant>'
VARIANT_OF = '<relation ref="mira"><trait name="variant-type" value="Free Variant"/></relation>'
LEXICON = f"""<?xml version="1.0"?>
<lift version="0.13">
{entry("kalu", "stem", "Noun", more=ALLOMORPH)}{entry("mera", "stem", more=VARIANT_OF)}
{entry("mira", "bound root", "Transitive verb", "Noun")}{entry("-ma", "suffix", "Noun")}
{entry("=ya", "enclitic", "qq")}{entry("sapo", "stem", "zz")}{entry("ke", "stem")}
</lift>"""


def test_a_lexicon_lists_stems_and_their_variants():
    warnings = Warnings()
    assert read_word_list(LEXICON, ReadOptions(tag_map={"qq": "PART"}), warnings) == {
        "kalu": ["NOUN"],
        "kalo": ["NOUN"],
        "mira": ["VERB", "NOUN"],
        "mera": ["VERB", "NOUN"],
        "ya": ["PART"],
    }
    [warning] = warnings.messages()
    assert 'read "Noun" as NOUN, "Transitive verb" as VERB' in warning
    assert 'left out affixes (1); entries with no part of speech (1); the labels "zz"' in warning


def test_a_lexicon_is_not_text():
    with pytest.raises(InputError, match=r"LIFT lexicon.*word list"):
        words(LEXICON)


def test_a_damaged_lexicon_is_refused():
    with pytest.raises(InputError, match="the word list, line 6: the XML is damaged"):
        read_word_list(LEXICON[:-3], ReadOptions(), Warnings())
