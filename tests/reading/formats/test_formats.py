"""Tables, workbooks, word/TAG text, a word a line, and telling them apart."""

import csv
import datetime
import io

import openpyxl
import pytest

from ilps.corpus import Warnings
from ilps.errors import InputError, LimitError
from ilps.reading import ReadOptions, read
from tests.reading.helpers import CLEAN, WORDS, parsed, validator_report, words

HEADER = ["Sentence", "Word", "POS"]
ROWS = [[number, *word] for number, sentence in enumerate(WORDS, 1) for word in sentence]
NUMBERED = [[index, *word] for sentence in WORDS for index, word in enumerate(sentence, 1)]
CONLLU_ROWS = [line.split("\t") for line in CLEAN.split("\n")]


def delimited(rows, delimiter=",", **style):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **style).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for cells in rows:
            sheet.append(cells)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def joined(pair, between_words, between_sentences):
    return between_sentences.join(between_words.join(map(pair.join, s)) for s in WORDS)


TABLES = {
    "plain": [HEADER, *ROWS],
    "reordered": [["upos ", "FORM", "sent_id"], *(cells[::-1] for cells in ROWS)],
    "title and margin": [["", "Notes, 2019"], [], *(["", *cells] for cells in [HEADER, *ROWS])],
    "merged labels": [
        HEADER,
        *([r[0] if n[0] == 1 else "", *r[1:]] for r, n in zip(ROWS, NUMBERED, strict=True)),
    ],
    "blank rows": [HEADER[1:], *(cells for sentence in WORDS for cells in [*sentence, ["", ""]])],
    "word numbers": [["ID", "Token", "Part of speech"], *NUMBERED],
    "ID numbers sentences": [["ID", "Word", "Klasse"], *ROWS],
    "decimal labels": [HEADER, *([f"{number}.0", *word] for number, *word in ROWS)],
    "repeated header": [HEADER, *ROWS[:7], HEADER, *ROWS[7:]],
    "no header": NUMBERED,
    "CoNLL-U": CONLLU_ROWS,
    "CoNLL-U with a header": [
        ["ID", "FORM", "LEMMA", "UPOS", "XPOS", "FEATS", "HEAD", "DEPREL", "DEPS", "MISC"],
        *CONLLU_ROWS,
    ],
}


@pytest.mark.parametrize("name", TABLES)
def test_tables(name):
    rows = TABLES[name]
    sources = [delimited(rows, delimiter) for delimiter in ",;\t|"]
    sources += [delimited(rows, quoting=csv.QUOTE_ALL), workbook(rows)]
    assert [words(source) for source in sources] == [WORDS] * len(sources)
    assert validator_report(parsed(sources[0])) == ""


@pytest.mark.parametrize(
    "text",
    [
        joined("/", " ", "\n"),
        joined("/", "\t", "\n\n"),
        joined("_", " ", "\n"),
        joined("/", "\n", "\n\n"),
        joined(" ", "\n", "\n\n"),
        joined(",", "\n", "\n\n"),
        joined("\t", "\t\n", "\n\t\n"),
        "Field notes\n\n" + joined("\t", "\n", "\n\n"),
        "# from a tagger\n" + joined("\t", "\tlemma\n", "\tlemma\n\n"),
    ],
)
def test_tagged_words(text):
    assert words(text) == WORDS
    assert validator_report(parsed(text)) == ""


@pytest.mark.parametrize("delimiter", ",\t")
def test_other_columns_go_to_misc(delimiter):
    rows = [
        ["Word", "POS", "Free gloss", "Features"],
        ['"', "PUNCT", "a|b,\nc", "Number=Sing|Case=Nom"],
        [",", "PUNCT", "", "3sg"],
    ]
    output = parsed(delimited(rows, delimiter))
    assert output.split("\n")[2:4] == [
        '1\t"\t_\tPUNCT\t_\tCase=Nom|Number=Sing\t0\troot\t_\tFree_gloss=a\\pb,\\nc',
        "2\t,\t_\tPUNCT\t_\t_\t1\tdep\t_\tFeatures=3sg",
    ]
    assert validator_report(output) == ""


def test_recurring_labels_stay_unique():
    warnings = Warnings()
    sentences = read("Sentence,Word\na,x\nb,y\na,z\n", warnings=warnings)
    assert [sentence.sent_id for sentence in sentences] == ["a", "b", "a-3"]
    assert "recurs" in warnings.messages()[0]


def test_unmarked_sentences_are_pointed_out():
    warnings = Warnings()
    assert len(words(joined("\t", "\n", "\n"), warnings)) == 1
    assert "as one sentence" in warnings.messages()[0]


def test_sheets():
    warnings = Warnings()
    data = workbook([["Read me"]], [HEADER, *ROWS], [HEADER, *ROWS])
    assert words(data, warnings) == WORDS * 2
    assert 'no column of words: "Sheet1"' in warnings.messages()[-1]
    with pytest.raises(LimitError):
        words(data, max_bytes=len(data))


def test_a_date_in_a_workbook():
    rows = [["ID", "Word"], [1, "a"], [datetime.date(2024, 3, 2), "bc"], [2, "b"], [3, "c"]]
    with pytest.raises(InputError, match=r'sheet "Sheet1", line 3: .* date'):
        words(workbook(rows))


def test_slashes_within_words_and_untagged_words():
    assert words("1/2/NUM //PUNCT a_b/X so\n") == [
        [("1/2", "NUM"), ("/", "PUNCT"), ("a_b", "X"), ("so", "_")]
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("la/art niña/n come/v\n", r'ambiguous.*"art".*--format.*--tag-map'),
        ("The dog/NOUN ran far away from us\n", "ambiguous: a few words have tags"),
        ("The_DT dog_NN ran_VBD\n", "seem to have tags"),
        ("a n\nb v\nc n\nd n\n", "ambiguous: each line is a word and a tag"),
        ("a\tn\nb\tv\n", "unknown tags"),
        ("1,la,art\n1,niña,n\n", "no header"),
        ("1\tDogs bark.\n2\tCats sleep.\n", "no header"),
        ("Word,Token,POS\na,b,X\n", '"Word" and "Token"'),
        ("Word,POS\na,X\n,,PUNCT\n", "line 3: the row has 3 cells"),
        ("Word,POS\na,X\n,X\n", "line 3: the row has no word"),
        ('Word,POS\na,X\n",PUNCT\nb,X\n', "line 3: a quoted cell is not closed"),
        ('Word,POS\n"a\nb",X\n', "line 2: .* line break"),
        ("ID,Word,Head\n1,a,0\n3,b,1\n", "line 3: ID 3 follows 1"),
        ("A title\n" + CLEAN, "line 1: 2 fields"),
        ("1 La _ DET _ _\n2 niña _ NOUN _ _\n", "6 fields"),
        ('{"sentences": []}', "JSON"),
    ],
)
def test_nothing_structured_is_taken_for_plain_text(text, cause):
    with pytest.raises(InputError, match=cause):
        words(text)


@pytest.mark.parametrize(
    "text",
    [
        "He and/or she ate 1/2 of it.",
        "Roses are red,\nviolets are blue,\nsugar is sweet.",
        "Word, sentence, and text are units.\nThey differ in size.",
        "\tAn indented paragraph.\n\n\tAnd another one.",
        "12 men came on 4/5/2024.",
    ],
)
def test_plain_text_is_taken_for_plain_text(text):
    assert words(text) == words(text, format="text")


@pytest.mark.parametrize(
    ("name", "text", "forms"),
    [
        (None, "Dogs\nbark\n\nNew\n", [["Dogs", "bark"], ["New"]]),
        ("vertical", "in\nNew York\n#\n", [["in", "New York", "#"]]),
        ("horizontal", "a/b c.  d\xa0e\n\nf\n", [["a/b", "c.", "d e"], ["f"]]),
        ("lines", "Yes. No\nmaybe\n", [["Yes", ".", "No"], ["maybe"]]),
    ],
)
def test_untagged_formats(name, text, forms):
    warnings = Warnings()
    sentences = list(read(text, ReadOptions(format=name), warnings))
    assert [sentence.forms for sentence in sentences] == forms
    assert {tag for sentence in sentences for tag in sentence.tags} == {"_"}
    assert warnings.messages() == []
