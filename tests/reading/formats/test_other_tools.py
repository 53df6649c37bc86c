"""Other tools' files: read where they can be, and else refused by name."""

import pytest

from ilps.corpus import Warnings, partial_heads
from ilps.errors import InputError
from ilps.reading import read, streams
from tests.reading.helpers import CLEAN, WORDS, analysed, row, words

MAP = {"DT": "DET", "NN": "NOUN", "VBD": "VERB", "SENT": "PUNCT", "$.": "PUNCT", ")": "PUNCT"}
TREE = [
    ("1", "The", "DT", "2", "NMOD"),
    ("2", "dog", "NN", "3", "SBJ"),
    ("3", "ran", "VBD", "0", "ROOT"),
]


def rows(layout):
    return "".join(layout.format(*word).replace(" ", "\t") + "\n" for word in TREE) + "\n"


@pytest.mark.parametrize(
    "text",
    [
        rows("{0} {1} lem {2} {2} sg|nom {3} {4} {3} {4}"),
        rows("{0} {1} lem {2} {2} _ {3} {4} 0 X"),
        rows("{0} {1} lem c {2} _ {3} {4} _ _"),
        rows("{0} {1} lem {2} {2} _ {3} {4}"),
        rows("{0} {1} lem {2} {2} _ {3} {4} {3} {4}").replace("\t", "  "),
        rows("{0} {1} lem x {2} X _ _ {3} 1 {4} X Y run.01 A0 _"),
        rows("{0} {1} _ lem _ {2} _ _ _ {3} _ {4} _ _"),
    ],
)
def test_conll_x_and_2009(text):
    (first, second), messages = analysed(text * 2, tag_map=MAP)
    assert (first.forms, first.tags) == (["The", "dog", "ran"], ["DET", "NOUN", "VERB"])
    assert (partial_heads(first), first.deprels) == ([2, 3, 0], ["NMOD", "SBJ", "root"])
    assert (first.column("LEMMA"), first.column("DEPS")) == (["lem"] * 3, ["_"] * 3)
    assert "NMOD" not in first.column("MISC")[0] and second.line == 5
    assert ("Pred=run.01|APred1=A0" in first.column("MISC")[0]) == ("A0" in text)
    assert any("Left out" in message for message in messages) == ("\tX" in text)


def test_a_short_row_of_conll_x():
    with pytest.raises(InputError, match="line 41: 3 fields where CoNLL-X"):
        words(rows("{0} {1} _ {2} {2} _ {3} {4} {3} {4}") * 10 + "1\ta\tb\n", tag_map=MAP)


@pytest.mark.parametrize("head", [0, 2])
def test_spacys_root(head):
    warnings = Warnings()
    text = CLEAN + row(1, head=2, deprel="dep") + row(2, head=head, deprel="ROOT") + "\n"
    *_, last = read(text, warnings=warnings)
    assert (partial_heads(last), last.deprels) == ([2, 0], ["dep", "root"])
    assert "ROOT as root (1 sentence" in warnings.messages()[0]


def test_xpos_fills_blank_tags_through_the_map():
    text = "1 a _ _ n _ _ _ _ _\n2 b _ X n _ _ _ _ _\n3 c _ _ vt _ _ _ _ _\n".replace(" ", "\t")
    assert words(text, bare := Warnings()) == [[("a", "_"), ("b", "X"), ("c", "_")]]
    assert '--tag-map on the command line), as in "n NOUN, vt VERB"' in bare.messages()[0]
    mapped = words(text, partial := Warnings(), tag_map={"N": "PRON"})
    assert mapped == [[("a", "PRON"), ("b", "X"), ("c", "_")]]
    assert 'as in "vt VERB"' in partial.messages()[1]


@pytest.mark.parametrize(
    "columns", ["{0}\t{1}", "{0} {1}", "{0}/{1}", "{0}\t{0}\t{1}", "7\t{0}\t{1}\t{0}\tx"]
)
@pytest.mark.parametrize("name", [None, "vertical"])
def test_vertical_text(columns, name):
    body = "".join(
        '<s n="1">\n' + "".join(columns.format(*word) + "\n" for word in each) + "</s>\n"
        for each in WORDS
    )
    text = f'<?xml version="1.0"?>\n<text id="a">\n<p>\n# a note\n{body}</p>\n</text>\n'
    assert words(text, format=name) == WORDS
    assert analysed(text)[0][0].comment("text_id") == "a"


def test_glue_entities_and_names_in_vertical_text():
    text = '<s id="a 1">\nR&amp;D\n<g/>\n!\n</s>\n<s id="b">\n<ne>\n&lt;\n\n#\n</ne>\n</s>'
    assert [(s.sent_id, s.text) for s in analysed(text)[0]] == [("a_1", "R&D!"), ("b", "< #")]


@pytest.mark.parametrize("end", ["SENT", "$."])
def test_treetagger(end):
    text = f'The\tDT\tthe\n"\tNN\t<unknown>\n?\t{end}\t?\n)\t)\t)\nran\tVBD\trun\n.\t{end}\t.\n'
    sentences, _ = analysed(text, tag_map=MAP)
    assert [s.column("LEMMA") for s in sentences] == [["the", "_", "?", ")"], ["run", "."]]
    with pytest.raises(InputError, match=r'(?s)unknown tags.*"DT".*--tag-map'):
        words(text)


@pytest.mark.parametrize("start", ["", "Word,POS,Lemma\n", "My notes\n"])
@pytest.mark.parametrize("separator", ",\t")
def test_treetaggers_output_from_a_spreadsheet(start, separator):
    text = (start + "dog,NN,dog\n.,SENT,.\n" * 2).replace(",", separator)
    assert words(text, tag_map=MAP) == [[("dog", "NOUN"), (".", "PUNCT")]] * 2


FOREIGN = [
    ("XML", "<p>The dog slept.</p>"),
    ("XML", '<div class="a">\nThe dog slept.'),
    ("XML", "The <b>dog</b> slept."),
    ("XML", "<s>The dog slept.</s>"),
    ("XML", "<doc>\nThe dog slept well.\n</doc>"),
    ("JSON", '{"text": "Dogs bark."}'),
    ("JSON", '[\n  [\n    {\n      "id": 1\n    }\n  ]\n]'),
    ("JSON", '["Dogs", "bark"]'),
    ("JSON", "[('Dogs', 'NNS'), ('bark', 'VBP')]"),
    ("Constraint Grammar", '"<Dogs>"\n\t"dog" n pl'),
    ("Apertium", "^Dogs/dog<n><pl>$ ^bark/bark<vblex>$"),
    ("Apertium", "^*Grul$ ^bark<vblex>$"),
    ("phrase-structure", "( (S (NP (NNS Dogs))\n  (VP (VBP bark))))"),
    ("phrase-structure", "(ROOT\n  (S (NP (NNS Dogs))))"),
    ("PENMAN", "(b / bark-01\n  :ARG0 (d / dog))"),
    ("Stanford", "nsubj(bark-2, Dogs-1)"),
    ("brat", "T1\tAnimal 0 4\tDogs"),
    ("analyser", "dogs\tdog+N+Pl\t0.000000"),
    ("subtitle", "1\n00:00:01,000 --> 00:00:02,000\nDogs bark."),
    ("TextGrid", 'File type = "ooTextFile"'),
    ("CHAT", "@Begin\n*CHI:\tdogs bark ."),
    ("LaTeX", "\\begin{exe}"),
]
READABLE = [
    ("CoNLL-U", row(1)),
    ("Toolbox", "\\tx kalu mira\n\\ge dog see"),
    ("word/TAG", "Dogs/NOUN bark/VERB ./PUNCT"),
    ("table", "Dogs\tNOUN\nbark\tVERB\n.\tPUNCT"),
    ("table", "1,Dogs,NOUN\n1,bark,VERB\n1,loudly,ADV"),
    ("table", "The\tDT\tthe\ndogs\tNNS\tdog\nbark\tVBP\tbark\n.\tSENT\t."),
]


@pytest.mark.parametrize(("name", "text"), FOREIGN)
def test_structure_is_refused_by_name(name, text):
    with pytest.raises(InputError, match=f"line 1: this looks like [^.]*{name}"):
        words(text)
    assert words(text, format="text")


@pytest.mark.parametrize(("name", "text"), FOREIGN + READABLE)
def test_structure_is_refused_after_prose(name, text):
    with pytest.raises(InputError, match=f"line 25[123]: this looks like [^.]*{name}"):
        words("The dog slept well, and so did we all.\n" * 250 + text, skip_bad=True)


@pytest.mark.parametrize("start", ["a/X b/X\n", "a\tX\n\n", "a\n\n"])
def test_structure_is_refused_after_other_formats(start):
    with pytest.raises(InputError, match="JSON"):
        words(start * 250 + '{"id":\n1}')


def test_structure_that_lies_across_two_pieces():
    text = "Dogs bark." + "\n" * (streams.CHUNK - 14) + '"<Dogs>"\n\t"dog" n'
    with pytest.raises(InputError, match=f"line {streams.CHUNK - 13}: .*Constraint"):
        words(text)


@pytest.mark.parametrize(
    "text",
    [
        "S<um>ulat siya ng <a> at <b>.",
        "<laugh> It is less, a < b and c > d.",
        '["Quoted" in brackets] he said.',
        '["Go", he said.]',
        pytest.param(" " * 3000 + "Far in.", id="indented"),
        "(A (very) long aside.) {sic} ^ up",
        "Use a NOUN, a VERB and an ADJ here, as the guide says.",
    ],
)
def test_prose_is_not_taken_for_structure(text):
    assert words(text) == words(text, format="text")


@pytest.mark.parametrize("text", ["bark/VERB./PUNCT", "a/X bark/VERBthe/DET", "a/v,/PUNCT"])
def test_a_missing_space_between_pairs_gets_a_warning(text):
    for source in text, [text]:
        words(source, warnings := Warnings(), tag_map={"v": "VERB"})
        assert any("a space may be missing (1 word" in each for each in warnings.messages())


@pytest.mark.parametrize("line", ["sep={}", '"sep={}"', "sep={0}{0}"])
@pytest.mark.parametrize("separator", ",;\t")
def test_excels_first_line(line, separator):
    for header in "", "Word,POS\n":
        text = line.format(separator) + f"\n{header}a,X\nb,X\n".replace(",", separator)
        [sentence] = read(text)
        assert sentence.forms == ["a", "b"] and "sep" not in sentence.comments


def test_excels_first_line_names_any_separator():
    assert words("sep=:\nWord:POS\n,:PUNCT\n") == [[(",", "PUNCT")]]
