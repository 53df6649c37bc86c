from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ilps
from tests.search.samples import STORY

EDGE = "pattern { e: X -> Y }"


def refusal(function, *arguments, **options):
    with pytest.raises(ilps.OptionError) as caught:
        function(*arguments, STORY, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    ("pattern", "message"),
    [
        ("pattern { X [upos=NOUN }", 'line 1, column 24: "}" cannot stand here. Expected "," or'),
        ("pattern {\n  X [];\n  Y -> \n}", "line 4, column 1"),
        ("pattern { X []\n Y [] }", 'line 2, column 2: "Y" cannot stand here. Expected ";"'),
        ("pattern { X [] ", "column 15: the text ends too soon"),
        ("X [upos=NOUN]", 'column 1: "X" cannot stand here. Expected "pattern"'),
        ("upos=NOUN", 'Expected "pattern"'),
        ("  ", "nothing is given"),
        ("pattern { X [Number[psor]=Sing] }", "as in Number__psor"),
        ("pattern { X [lemma=“a”] }", "straight double quotes"),
        ('pattern { X [lemma="a] }', "column 20: .* Close the text"),
        ("pattern { X [gloss=dog.PL] }", "in quotes"),
        ("pattern { X [deprel=obj] }", 'column 14: "deprel" is not a feature'),
        ("pattern { X []; Z.upos = NOUN }", 'column 17: the pattern has no node "Z"'),
        ("pattern { X [] } with { Y [] } without { Y.upos = X }", 'no node "Y"'),
        ("pattern { e: X -> Y; e: Y -> Z }", 'column 22: the name "e" is taken'),
        ("pattern { e: X -> * }", "a named edge cannot have"),
        ("pattern { X -[3=a]-> Y }", 'an edge has no feature "3"'),
        ('pattern { X [form=re"(a"] }', "column 19: this regular expression cannot be used"),
        ("pattern { X [form=/(a{999}){999}/] }", "multiply to more than 10,000"),
        (f"pattern {{ X [form=/{'(' * 20}a{')+' * 20}/] }}", "multiply to more than 10,000"),
        ("pattern { X [form=/(?R)/] }", "recursive"),
        (f"pattern {{ X [form=/{'(' * 2000}{')' * 2000}/] }}", "nested too deeply"),
        ("pattern { " + "".join(f"X{n} [];" for n in range(31)) + "}", "may have 30 nodes"),
        ("pattern { X [] }" + " " * 10_000, "10,000 characters"),
        ("pattern { X [form=\udcff] }", "is no text"),
    ],
    ids=lambda value: ascii(value[:40]),
)
def test_a_fault_names_its_place(pattern, message):
    with pytest.raises(ilps.OptionError, match=f"^pattern.*{message}"):
        ilps.find(pattern, STORY)


@pytest.mark.parametrize(
    ("pattern", "name"),
    [
        ("global { is_projective }", "global blocks"),
        ("rule r { pattern { X [] } }", "rules"),
        ("pattern { X -> Y$ }", "non-injective nodes, such as Y$"),
        ("pattern { e: X -> Y; f: A -> B; e >< f }", "crossing edges"),
        ("pattern { e: X -> Y; f: A -> B; e <> f }", "disjoint edges"),
        ("pattern { e: X -> Y; A << e }", "positions of edges"),
        ("pattern { X -> Y; length(X,Y) > 3 }", "distances"),
        ("pattern { X -> Y; X.__id__ < Y.__id__ }", "numeric comparisons"),
        ("pattern { X [textform=a] }", "the feature textform"),
        ("pattern { X -[E:nsubj]-> Y }", "enhanced edges"),
    ],
)
def test_grews_other_syntax_is_refused_by_name(pattern, name):
    assert name in refusal(ilps.find, pattern).partition("ilps lacks this part of Grew")[2]


@pytest.mark.parametrize(
    ("commands", "message"),
    [
        ("X.upos = AUX;\nshift X ==> Y", "line 2, column 1: ilps lacks this part of Grew: the "),
        ("del_node X", "the command del_node"),
        ("add_edge f: X -> Y", "named edges in add_edge"),
        ("meta.text = a", "changing a sentence's comments"),
        ("X.upos = noun", 'column 10: "noun" is no tag'),
        ('X.lemma = ""', "is no lemma"),
        ('e.label = "a b"', "is no label"),
        ("del_edge f", 'no edge "f"'),
        ("add_edge X -[obj]-> Z", 'no node "Z"'),
        ("X.gloss = dog.PL", 'put it in quotes: "dog.PL"'),
        ("del_feat X.form", "cannot be deleted"),
        ("", "nothing is given"),
    ],
)
def test_faults_in_commands(commands, message):
    text = refusal(ilps.rewrite, EDGE, commands)
    assert text.startswith("commands") and message in text


@pytest.mark.parametrize(
    ("key", "message"),
    [("Z.lemma", 'no node "Z"'), ("e.length", "lacks"), ("X -> Y", "lacks"), ("lemma", "X.lemma")],
)
def test_faults_in_a_grouping_key(key, message):
    assert message in refusal(ilps.find, EDGE, group=key)


PIECES = r"""
X Y e e: * [ ] [] -> ->> -[ ]-> -[obj]-> < << = <> ! | ^ , ; + upos 1 "a" re"(" /a/i _ X.upos
e.label e.2 Y.form Y.Case meta.text [1:] del_edge add_edge del_feat { } with $ % # \ " é
"""


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES.split()), max_size=7).map(" ".join))
def test_no_text_gives_a_traceback(text):
    for pattern in (text, f"pattern {{ e: X -> Y; {text} }}"):
        with suppress(ilps.OptionError):
            ilps.find(pattern, STORY)
    with suppress(ilps.OptionError):
        ilps.find(EDGE, STORY, group=text)
    with suppress(ilps.OptionError):
        assert len(ilps.rewrite(EDGE, text, STORY).sentences) == 2


def test_plain_words_that_find_nothing_may_have_been_meant_as_a_pattern():
    assert "write a pattern" in ilps.find("Case=Nom", STORY).warnings[0]
    assert ilps.find("pattern { X [Case=Dat] }", STORY).warnings == []
