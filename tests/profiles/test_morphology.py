"""Lemmas and FEATS on their way into a profile, and out of it."""

import gzip
from collections import Counter, defaultdict
from dataclasses import replace

import conllu
import pytest

import ilps
from ilps.corpus import Warnings
from ilps.corpus.build import build
from ilps.corpus.cells import ACCEPTED, GUESSED, USER_SET
from ilps.pipeline.options import ParseOptions
from ilps.profiles.adaptation import learn_profile
from ilps.profiles.file import read_stored
from ilps.profiles.loading import LoadedProfile
from ilps.reading import read
from ilps.service.routes.trees import ParsedSentence
from tests.support.inflected import inflected_treebank
from tests.support.toy import blanked

TAUGHT, GOLD = inflected_treebank(40), inflected_treebank(10, seed=1)
TAGGED = blanked(GOLD, 2, 5, 6, 7)


@pytest.fixture
def adapt(pipeline):
    def made(sentences, name="mine"):
        options = {"tune": False, "estimate": False, "force": True, "pipeline": pipeline}
        return ilps.adapt(sentences, name=name, **options)

    return made


def columns(sentences, *names):
    return [[cell for sentence in sentences for cell in sentence.column(name)] for name in names]


def parsed(pipeline, sentences, profile):
    loaded = LoadedProfile(profile, pipeline)
    windows = pipeline.stream(sentences, ParseOptions(), Warnings(), profile=loaded)
    return [tree for window in windows for tree in window]


def test_blank_cells_are_filled_and_marked_and_given_ones_kept(pipeline, adapt):
    assert adapt(TAUGHT).items() >= {"lemmas": True, "feats": True}.items()
    text = "1\tzukalom\tmine\tNOUN\t_\t_\t_\t_\t_\t_\n2\tzulomud\t_\tVERB\t_\tOwn=Yes\t_\t_\t_\t_\n"
    (tree,) = pipeline.parse(text, profile="mine")
    wanted = [["mine", "zulomar"], ["Case=Acc|Harmony=Back|Number=Sing", "Own=Yes"]]
    assert (
        [tree.lemmas, tree.feats] == columns([*read(tree.to_conllu())], "LEMMA", "FEATS") == wanted
    )
    assert {"lemmas:2", "features:1"} <= set(tree.to_conllu().split())
    words = ParsedSentence.of(tree).words
    assert [[word.lemma for word in words], [word.feats for word in words]] == wanted
    assert [list(word.guessed) for word in words] == [["feats"], ["lemma"]]


def test_toolkits_get_them(pipeline, adapt):
    import spacy
    import udapi

    adapt(TAUGHT)
    (tokens,) = pipeline.parse(conllu.parse(TAGGED)[:1], profile="mine").to_tokenlists()
    assert [(t["lemma"], t["feats"]) for t in tokens] == [
        (t["lemma"], t["feats"]) for t in conllu.parse(GOLD)[0]
    ]
    document = udapi.Document()
    document.from_conllu_string(TAGGED)
    pipeline.parse(document, profile="mine").to_udapi(document)
    found = [[node.lemma for node in document.nodes], [str(node.feats) for node in document.nodes]]
    assert found == columns([*read(GOLD)], "LEMMA", "FEATS")
    nlp = spacy.blank("xx")
    nlp.add_pipe("ilps", config={"profile": "mine"})
    verb = nlp(spacy.tokens.Doc(nlp.vocab, ["le", "zulomud"], pos=["DET", "VERB"]))[1]
    assert (verb.lemma_, str(verb.morph)) == ("zulomar", "Tense=Past")


@pytest.mark.parametrize("profile", [None, "mine"])
def test_where_they_are_not_learnt_they_stay_as_they_are_and_unmarked(pipeline, adapt, profile):
    assert not any(map(adapt(blanked(TAUGHT, 2, 5)).get, ["lemmas", "feats"]))
    for text in GOLD, TAGGED:
        output = pipeline.parse(text, profile=profile).to_conllu(mark_drafts=True)
        assert columns([*read(output)], "LEMMA", "FEATS") == columns(
            [*read(text)], "LEMMA", "FEATS"
        )
        assert "lemmas:" not in output and "features:" not in output


def test_a_draft_that_was_made_without_a_profile_is_filled_by_one(pipeline, adapt):
    adapt(TAUGHT)
    drafts = pipeline.parse(TAGGED).to_conllu(mark_drafts=True)
    output = pipeline.parse(drafts, profile="mine", keep=True).to_conllu()
    assert columns([*read(output)], "LEMMA", "FEATS") == columns([*read(GOLD)], "LEMMA", "FEATS")


@pytest.mark.parametrize("keep", [False, True])
def test_our_own_guesses_are_not_learnt_when_they_come_back(pipeline, adapt, keep):
    adapt(TAUGHT)
    output = pipeline.parse(blanked(GOLD, 2, 5), profile="mine", keep=keep).to_conllu()
    assert not any(map(adapt(output, "again").get, ["lemmas", "feats"]))


@pytest.mark.parametrize("status", ["edited", "checked"])
def test_corrections_in_a_file_outlast_its_next_parses(pipeline, adapt, status):
    def parse(text):
        return pipeline.parse(text, profile="mine", keep=True).to_conllu()

    adapt(TAUGHT)
    tree = "1\tzukalom\t_\tNOUN\t_\t_\t2\tobj\t_\t_\n2\tzulomud\t_\tVERB\t_\t_\t0\troot\t_\t_\n"
    output = parse(f"# ilps_status = {status}\n{tree}")
    output = parse(parse(output.replace("Tense=Past", "_").replace("\tzukalo\t", "\tmine\t")))
    wanted = [["mine", "zulomar"], ["Case=Acc|Harmony=Back|Number=Sing", "_"]]
    assert columns([*read(output)], "LEMMA", "FEATS") == wanted
    assert output.startswith(f"# ilps_status = {status} ")
    adapt(output)
    (stored,) = read_stored(pipeline.profiles.get("mine").sentences)
    assert columns([stored], "LEMMA", "FEATS") == [["mine", "_"], ["_", "_"]]
    assert [origin.is_guess for origin in stored.origins("FEATS")] == [True, False]


def test_a_parse_without_the_profile_keeps_its_guesses_as_guesses(pipeline, adapt):
    adapt(TAUGHT)
    first = pipeline.parse(TAGGED, profile="mine").to_conllu()
    second = pipeline.parse(first).to_conllu()
    assert columns([*read(second)], "LEMMA", "FEATS") == columns([*read(GOLD)], "LEMMA", "FEATS")
    assert not any(map(adapt(second, "again").get, ["lemmas", "feats"]))


def test_features_that_were_written_from_glosses_are_not_learnt(pipeline, adapt):
    glossed = blanked(inflected_treebank(10, glossed=True), 2, 5)
    output = pipeline.parse(glossed, gloss_feats=True, keep=True).to_conllu()
    assert "Case=Nom" in output and not adapt(output)["feats"]


def test_a_blank_means_no_features_only_in_a_file_that_has_some(pipeline, adapt, tmp_path):
    full, bare = tmp_path / "full.conllu", tmp_path / "bare.conllu"
    full.write_text(inflected_treebank(3))
    bare.write_text(blanked(TAUGHT, 5))
    adapt([full, bare])
    stored = read_stored(pipeline.profiles.get("mine").sentences)
    known = [{not origin.is_guess for origin in each.origins("FEATS")} for each in stored]
    assert known == [{True}] * 3 + [{False}] * 40


@pytest.mark.parametrize(("origin", "wanted"), [(USER_SET, "_"), (ACCEPTED, "_"), (GUESSED, "A=B")])
def test_a_blank_that_a_person_vouches_for_is_a_value(pipeline, origin, wanted):
    def word(form, feats, origin):
        sentence = build({"FORM": [form], "UPOS": ["NOUN"], "FEATS": [feats]})
        return sentence.with_columns({}, {"FEATS": [origin]})

    checked = [word("kalo", "A=B", USER_SET), word("miro", "_", origin)]
    profile = learn_profile(pipeline, "mine", checked, [])
    trees = parsed(pipeline, [word("miro", "_", GUESSED), word("kalo", "_", origin)], profile)
    assert [tree.feats for tree in trees] == [[wanted], [wanted]]


def test_guesses_in_a_checked_sentence_are_not_learnt(pipeline):
    guessed = [
        each.with_columns({}, dict.fromkeys(("LEMMA", "FEATS"), [GUESSED] * len(each)))
        for each in read(GOLD)
    ]
    assert not learn_profile(pipeline, "mine", guessed, []).morphology


def test_the_parser_reads_the_guessed_features(pipeline, adapt):
    adapt(TAUGHT)
    words = pipeline.run(ParseOptions(profile="mine"), Warnings()).tag([*read(TAGGED)])
    assert [[words.feat_cells[at] for at in words.feats]] == columns([*read(GOLD)], "FEATS")


def test_a_profile_of_an_earlier_format_learns_again_and_fills_nothing(pipeline):
    new = learn_profile(pipeline, "mine", [*read(TAUGHT)], [])
    old = replace(new, format=2, tagger=b"outdated", correction=b"outdated", morphology=b"")
    loaded = LoadedProfile(old, pipeline)
    assert loaded.stored.tagger == new.tagger and loaded.correction and not loaded.morphology


@pytest.mark.parametrize("name", ["UD_Chintang-CTNTB", "UD_Ancient_Hebrew-PTNK"])
def test_a_correction_takes(pipeline, shared, name):
    """Over the other uses of a checked word in which the gold file agrees with the check."""
    (path,) = (shared / "treebanks/glossed" / name).glob("*.gz")
    gold = [*read(path)]
    checked, others = gold[:60], gold[60:360]
    text = [build({name: each.column(name) for name in ("FORM", "MISC")}) for each in others]
    trees = parsed(pipeline, text, learn_profile(pipeline, "mine", checked, text))
    for column in "LEMMA", "FEATS":
        said, taken = defaultdict(Counter), {1: [], 2: []}
        for s in checked:
            for form, gloss, cell in zip(s.forms, s.glosses, s.column(column), strict=True):
                said[form, gloss][cell] += 1
        for s, tree in zip(others, trees, strict=True):
            words = zip(
                s.forms, s.glosses, s.column(column), tree.learnt_cells[column], strict=True
            )
            for form, gloss, cell, guess in words:
                if list(said[form, gloss]) == [cell] and said[form, gloss][cell] in taken:
                    taken[said[form, gloss][cell]].append(guess == cell)
        once, twice = (sum(each) / len(each) for each in taken.values())
        assert once >= 0.9 and twice >= 0.97, column


def test_translated_output_comes_back_the_same(pipeline, adapt, shared):
    (path,) = (shared / "treebanks/tune/UD_Kiche-IU").glob("*.gz")
    blocks = [f"{block}\n\n" for block in gzip.decompress(path.read_bytes()).decode().split("\n\n")]
    adapt("".join(blocks[:30]))
    text = blanked("".join(blocks[30:90]), 2, 3, 4, 5, 6, 7, 8, 9)
    first = pipeline.parse(text, profile="mine").to_conllu()
    assert pipeline.parse(first, profile="mine").to_conllu() == first
