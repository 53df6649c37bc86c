"""Translations as a user meets them, on an invented language and on real ones."""

import random
import unicodedata
from dataclasses import replace

import pytest

import ilps
from benchmarks.accuracy import translations as benchmark
from benchmarks.shared import treebanks
from ilps.corpus.conllu.writer import to_conllu
from ilps.errors import OptionError
from ilps.pipeline.methods import PAPER
from tests.support.translated import from_words, right, text

GOLD = text()
ARCS = "heads", "deprels"


def conllu(sentences):
    return "".join(map(to_conllu, sentences))


def trees(result):
    return [(list(tree.tags), tree.heads, tree.deprels) for tree in result]


def weights(result):
    return [dict(tree.parsers).get("translation", 0) for tree in result]


def with_comments(comments, sentences=GOLD):
    return [replace(s, comments=c) for s, c in zip(from_words(sentences), comments, strict=True)]


@pytest.fixture(scope="module")
def translated(pipeline):
    return pipeline.parse(from_words(GOLD), alignment=True)


@pytest.fixture(scope="module")
def untranslated(pipeline):
    return pipeline.parse(with_comments([""] * len(GOLD)))


def test_translations_give_an_unknown_language_its_tags_and_arcs(translated, untranslated):
    assert right(translated, GOLD, "tags") > 0.9 > 0.8 > right(untranslated, GOLD, "tags")
    assert right(translated, GOLD, *ARCS) > 0.9 > 0.7 > right(untranslated, GOLD, *ARCS)
    assert translated.predicted_uas > untranslated.predicted_uas + 0.1


def test_answers_show_its_weight_which_can_be_sent_back(pipeline, translated):
    assert all(0.1 < weight < 0.5 for weight in weights(translated))
    assert all(sum(dict(tree.parsers).values()) == pytest.approx(1) for tree in translated)
    (alone,) = pipeline.parse(from_words(GOLD[:1]))
    (again,) = pipeline.parse(from_words(GOLD[:1]), parsers=dict(alone.parsers), votes=True)
    assert dict(again.parsers) == pytest.approx(dict(alone.parsers))
    assert trees([again]) == trees([alone])
    assert again.votes["translation"].count(0) == 1
    with pytest.raises(OptionError, match="only weighs the arcs of other parsers"):
        pipeline.parse(from_words(GOLD[:1]), parsers=["translation"])


def test_words_are_aligned_with_their_translations(pipeline, translated):
    found = [
        [tree.alignment.translation[start:end].lower() for start, end in spans] == [english]
        for tree, gold in zip(translated, GOLD, strict=True)
        for spans, english in zip(tree.alignment.words, gold.column("LEMMA"), strict=True)
    ]
    assert sum(found) > 0.95 * len(found)
    assert pipeline.parse(from_words(GOLD[:3]))[0].alignment is None


@pytest.mark.parametrize(
    "key", ["text_eng", "text[eng]", "english", "translation", "Text_EN", "text_en-US", "en"]
)
def test_every_usual_name_of_the_comment_gives_the_same_trees(pipeline, translated, key):
    assert trees(pipeline.parse(conllu(from_words(text(key=key))))) == trees(translated)


def test_json_tables_and_second_files_give_the_same_trees(pipeline, translated):
    items = [
        {"words": [{"form": form} for form in each.forms], "translation": each.translation}
        for each in GOLD
    ]
    table = "".join(f"{' '.join(each.forms)}\t{each.translation}\n" for each in GOLD)
    lines, translations = zip(*(line.split("\t") for line in table.splitlines()), strict=True)
    for result in (
        pipeline.parse(items),
        pipeline.parse(f"text\tEnglish\n{table}"),
        pipeline.parse("\n".join(lines), translation_file=translations),
    ):
        assert trees(result) == trees(translated)


def test_they_can_be_turned_off_and_the_papers_methods_never_read_them(pipeline, untranslated):
    assert trees(pipeline.parse(from_words(GOLD), translations=False)) == trees(untranslated)
    some = from_words(GOLD[:20])
    for method in [name for name in PAPER if name in pipeline.methods] + ["fast"]:
        both = (pipeline.parse(some, method=method, lang="tr", translations=on) for on in (1, 0))
        assert trees(next(both)) == trees(next(both))


@pytest.mark.parametrize("key", ["text_es", "text[spa]", "translation"])
def test_spanish_works_whether_or_not_it_is_named(pipeline, key):
    assert right(pipeline.parse(from_words(text(key=key, spanish=True))), GOLD, "tags") > 0.85


def test_the_language_can_be_chosen_among_several(pipeline):
    spanish = text(key="text_es", spanish=True)
    both = with_comments([a.comments + b.comments for a, b in zip(spanish, GOLD, strict=True)])
    for lang, wanted in ((None, GOLD), ("Spanish", spanish)):
        tree = pipeline.parse(both, alignment=True, translation_lang=lang)[0]
        assert tree.alignment.translation == wanted[0].translation
    with pytest.raises(OptionError, match="Spanish"):
        pipeline.parse(both, translation_lang="Spanich")


@pytest.mark.parametrize(
    "comment, warning",
    [
        (lambda s: f"# text_tpi = {s.translation}\n", 'into "tpi", which no parser knows'),
        (lambda s: f"# translation = {' '.join(s.forms)}\n", "does not know their language"),
        (lambda s: f"# text_en = {s.translation * 20_000}\n", "too long to align"),
        (lambda s: "# text_zh = 那只狗在河里看见了一条鱼。\n", "no spaces between words"),
    ],
)
def test_what_cannot_be_used_is_left_with_a_warning(pipeline, comment, warning):
    some = GOLD[:30]
    result = pipeline.parse(with_comments(map(comment, some), some))
    assert any(warning in line for line in result.warnings)
    assert trees(result) == trees(pipeline.parse(from_words(some), translations=False))


def test_shuffled_translations_do_no_harm(pipeline, untranslated):
    comments = random.Random(0).sample([each.comments for each in GOLD], len(GOLD))
    result = pipeline.parse(with_comments(comments))
    assert right(result, GOLD, "heads") >= right(untranslated, GOLD, "heads") - 0.005
    assert any("do not seem to belong" in line for line in result.warnings)


def test_after_a_missing_line_the_shifted_ones_count_less(pipeline, untranslated):
    comments = [each.comments for each in GOLD]
    result = pipeline.parse(with_comments([*comments[:75], *comments[76:], ""]))
    assert sum(weights(result)[:75]) > 3 * sum(weights(result)[75:])
    assert right(result[75:], GOLD[75:], "heads") >= right(untranslated[75:], GOLD[75:], "heads")


def test_a_sentence_without_one_gains_from_the_others(pipeline, untranslated):
    result = pipeline.parse(with_comments([s.comments * (n % 2) for n, s in enumerate(GOLD)]))
    assert not any(weights(result)[::2])
    gain = right(result[::2], GOLD[::2], "tags") - right(untranslated[::2], GOLD[::2], "tags")
    assert gain > 0.1


@pytest.mark.parametrize("odd", ["", ".", "…?!", "\u200b", "1", "a" * 200, "'", "\u0301", "😀 x"])
def test_odd_translations_beside_odd_sentences(pipeline, odd):
    for forms in (["."], ["_"], ["qu"], ["qu", "qu", "qu"], ["qu"] * 450):
        words = [{"form": form, "upos": "X" if form == "_" else None} for form in forms]
        items = [{"words": words, "translation": odd}, {"words": words[:1]}]
        for tree in pipeline.parse(items, alignment=True):
            assert list(tree.heads).count(0) == 1
            assert all(0 <= each <= 1 for each in tree.confidences)


def test_skipped_sentences_do_not_shift_the_translations(pipeline, translated):
    broken = "# text_en = A fault.\n1\tqu\t_\tNOPE\t_\t_\t_\t_\t_\t_\n\n"
    result = pipeline.parse(broken + conllu(from_words(GOLD)), skip_bad=True)
    assert trees(result[1:]) == trees(translated)


def test_the_alignment_points_into_the_text_as_it_was_typed(pipeline):
    translation = unicodedata.normalize("NFD", "😀 José didn’t come.")
    words = [{"form": form} for form in ("José", "qu", "kiwu", ".")]
    (tree,) = pipeline.parse([{"words": words, "translation": translation}], alignment=True)
    ((start, end),) = tree.alignment.words[0]
    assert unicodedata.normalize("NFC", tree.alignment.translation[start:end]) == "José"


def test_one_sentence_gains_from_the_text_of_a_profile(pipeline):
    ilps.adapt(from_words(GOLD), name="counted", word_list={".": ["PUNCT"]}, pipeline=pipeline)
    others = text(20, seed=1)
    alone, helped = (
        right([pipeline.parse(s, profile=name)[0] for s in from_words(others)], others, *ARCS)
        for name in (None, "counted")
    )
    assert helped > max(0.8, alone + 0.2)


def test_a_profile_keeps_translations_unless_told_not_to(pipeline):
    for used in (True, False):
        options = {"tune": False, "estimate": False, "translations": used}
        ilps.adapt(GOLD[:10], name="kept", pipeline=pipeline, **options)
        profile = pipeline.profile("kept")
        assert (profile.read_sentences()[0].translation == GOLD[0].translation) == used
        assert bool(profile.alignment_counts) == used


def test_evaluate_says_whether_they_were_used(pipeline, translated):
    def evaluate(**options):
        result = ilps.evaluate(GOLD, pipeline=pipeline, tags=False, **options)
        used = result["treebanks"]["input"]["translations_used"]
        return used, result["signature"], result["results"][0]["macro"]["uas"]

    used, signature, uas = evaluate(methods="auto,kl")
    assert (used, "|translations:yes|" in signature) == (len(GOLD), True)
    assert uas == pytest.approx(100 * right(translated, GOLD, "heads"), abs=0.01)
    for options in ({"translations": False}, {"methods": "kl"}):
        used, signature, lower = evaluate(**options)
        assert (used, "|translations:no|" in signature, lower < uas) == (0, True, True)


def test_on_real_languages(shared):
    found = treebanks.load(shared / "treebanks", "tune", translations=True)
    for name in ("cy_ccg", "sjo_xdt", "tl_trg"):
        gold = treebanks.first_words(found[name], 2000)
        without = benchmark.scores(treebanks.only(gold), gold)[1]
        shuffled = benchmark.given(gold, change=lambda t: random.Random(0).sample(t, len(t)))
        assert benchmark.scores(benchmark.given(gold), gold)[1] > without + 4
        assert benchmark.scores(shuffled, gold)[1] > without - 0.5
