import pytest

from ilps.corpus.build import build
from ilps.features import Words
from ilps.morphology.annotated import with_true_feats
from ilps.morphology.examples import Example, Word, examples_of
from ilps.morphology.model import Morphology, filled_columns
from ilps.reading import read
from tests.support.inflected import inflected_treebank


def learnt(*examples):
    return Morphology.unpack(Morphology.learn(examples, {}).pack())


def from_sentences(sentences):
    return learnt(*examples_of(with_true_feats(sentences, {})))


def filled(model, sentences):
    blank = [build({name: s.column(name) for name in ("FORM", "UPOS", "MISC")}) for s in sentences]
    return filled_columns(model.fill(Words.encode(blank), blank, {}))


def guess(model, form, tag, gloss=None):
    word = build({"FORM": [form], "UPOS": [tag], "MISC": [f"Gloss={gloss}" if gloss else "_"]})
    return {name: column.cells[0] for name, column in filled(model, [word]).items()}


@pytest.mark.parametrize("glossed", [False, True])
def test_new_words_get_their_lemmas_and_the_users_own_features(glossed):
    taught, new = ([*read(inflected_treebank(40, seed=n, glossed=glossed))] for n in (0, 1))
    for name, column in filled(from_sentences(taught), new).items():
        right = column.cells == [cell for sentence in new for cell in sentence.column(name)]
        assert right.mean() > 0.95, name
        assert column.confidences.mean() > 0.7


def test_entries_of_a_lexicon_teach_as_sentences_do():
    model = learnt(
        Example(Word("kalot", "NOUN"), "kalo", "Number=Plur"),
        Example(Word("mirot", "NOUN"), "miro", "Number=Plur"),
        Example(Word("tavo", "NOUN"), "tavo", "_"),
        Example(Word("went", "VERB"), "go"),
    )
    assert guess(model, "sumot", "NOUN") == {"LEMMA": "sumo", "FEATS": "Number=Plur"}
    assert guess(model, "Tavo", "NOUN") == {"LEMMA": "tavo", "FEATS": "_"}
    assert guess(model, "went", "VERB") == {"LEMMA": "go", "FEATS": "_"}
    assert guess(model, "Miro", "PROPN")["LEMMA"] == "Miro"


def test_an_odd_form_gets_a_lemma_that_conllu_can_hold():
    model = learnt(*(Example(Word(f"{stem}t", "NOUN"), stem) for stem in ("kalo", "miro")))
    assert guess(model, "sumo t", "NOUN") == {"LEMMA": "sumo"}
    assert guess(learnt(Example(Word("lom", "VERB"), "lomar")), "_", "VERB") == {"LEMMA": "_"}


def test_a_column_with_no_example_is_not_learnt():
    assert guess(learnt(Example(Word("a", "X"), "b")), "a", "X") == {"LEMMA": "b"}
    assert guess(learnt(Example(Word("a", "X"), feats="_")), "a", "X") == {"FEATS": "_"}
    assert not learnt(Example(Word("a", "X")))


def test_lemmas_lose_the_accents_that_the_users_lemmas_lack():
    pairs = {"kálò": "kalo", "mìró": "miro", "súñò": "suño"}
    model = learnt(*(Example(Word(form, "NOUN"), lemma) for form, lemma in pairs.items()))
    assert guess(model, "pèñáló", "NOUN") == {"LEMMA": "peñalo"}


def test_a_new_abbreviation_states_its_feature_unless_the_user_rejects_the_glosses():
    plural = Word("kalot", "NOUN", "dog-PL")
    taken, rejected = (learnt(Example(plural, feats=cell)) for cell in ("Number=Plur", "_"))
    assert guess(taken, "mirok", "NOUN", "cat-PL-ERG") == {"FEATS": "Case=Erg|Number=Plur"}
    assert guess(rejected, "mirok", "NOUN", "cat-ERG") == {"FEATS": "_"}


def test_the_likeliest_cells_come_first_whatever_the_word_has():
    taught, (sentence, *_) = ([*read(inflected_treebank(40, seed=seed))] for seed in (0, 1))
    at = sentence.tags.index("NOUN")
    wrong = sentence.with_columns({name: ["X=Y"] * len(sentence) for name in ("LEMMA", "FEATS")})
    for name, cells in from_sentences(taught).likeliest(wrong, at, {}).items():
        chances = list(cells.values())
        assert next(iter(cells)) == sentence.column(name)[at]
        assert chances == sorted(chances, reverse=True) and sum(chances) < 1.001


@pytest.mark.parametrize("name", ["LEMMA", "FEATS"])
def test_one_correction_outweighs_the_gloss_and_every_similar_word(name):
    taught = [*read(inflected_treebank(200, glossed=True))]
    word = Word("zukalotim", "NOUN", "olakuz-PL.ACC", "zukalo-tim", "zukalo")
    examples = [*examples_of(with_true_feats(taught, {})), Example(word, "odd", "Polite=Form")]
    misc = [f"Gloss={word.gloss}|MSeg={word.morphemes}"]
    use = build({"FORM": [word.form], "UPOS": [word.tag], "MISC": misc})
    assert filled(learnt(*examples), [use])[name].cells[0] in ("odd", "Polite=Form")


def test_what_glosses_state_holds_in_a_new_combination_once_the_user_has_taken_it():
    def noun(form, gloss, feats=None):
        return Example(Word(form, "NOUN", gloss), feats=feats)

    possessed = "Number[psor]=Sing|Person[psor]=3"
    examples = [noun(f"{stem}si", f"{stem}-3SG.POSS", possessed) for stem in ("kapi", "kedi", "su")]
    examples += [noun("evin", "house-GEN", "Case=Gen"), noun("koye", "village-DAT", "Case=Dat")]
    examples += [noun("catida", "roof-LOC", "Case=Loc"), noun("top", "ball", "_")]
    model = Morphology.learn(examples, {}).feats
    cells, _ = model.likeliest([noun("annesine", "mother-3SG.POSS-DAT")], {}, 1)
    assert cells[0, 0] == f"Case=Dat|{possessed}"
