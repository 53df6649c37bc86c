"""spaCy, Stanza and Udapi: the real libraries, without any of their models."""

import pickle
import tomllib
from importlib.metadata import EntryPoint

import pytest
import spacy
import stanza
import udapi
from spacy.tokens import Doc
from stanza.utils.conll import CoNLL

import ilps
from tests.support.docs import DOCS, python_blocks
from tests.support.graphs import RELATIVE, deps_of, typed
from tests.support.toy import blanked, is_tree, toy_treebank

RICH = (
    "# newdoc id = d\n# sent_id = a\n# text = Va al mar.\n# note = kept\n"
    "1\tVa\tir\tVERB\tV\tMood=Ind\t0\troot\t0:root\tGloss=go\n"
    "1.1\tél\t_\tPRON\t_\t_\t_\t_\t1:nsubj\t_\n"
    "2-3\tal\t_\t_\t_\t_\t_\t_\t_\t_\n"
    "2\ta\t_\tADP\t_\t_\t4\tcase\t4:case\t_\n"
    "3\tel\t_\tDET\t_\t_\t4\tdet\t4:det\t_\n"
    "4\tmar\t_\tNOUN\t_\t_\t1\tobl:arg\t1:obl\tSpaceAfter=No\n"
    "5\t.\t_\tPUNCT\t_\t_\t1\tpunct\t1:punct\t_\n\n"
)
GOLD = RICH + toy_treebank(5)


def in_udapi(text):
    (document := udapi.Document()).from_conllu_string(text)
    return document


# How each library reads CoNLL-U, writes it, and takes a result.
TOOLKITS = {
    "stanza": (
        lambda text: CoNLL.conll2doc(input_str=text, ignore_gapping=False),
        lambda document: f"{document:C}\n\n",
        ilps.ParseResult.to_stanza,
    ),
    "udapi": (in_udapi, udapi.Document.to_conllu_string, ilps.ParseResult.to_udapi),
}


@pytest.fixture(scope="module", autouse=True)
def entry_point():
    """An editable install made before the entry point was declared does not list it."""
    project = tomllib.loads((DOCS.parent / "pyproject.toml").read_text("utf-8"))["project"]
    EntryPoint("ilps", project["entry-points"]["spacy_factories"]["ilps"], "").load()


@pytest.fixture(scope="module")
def nlp():
    (nlp := spacy.blank("xx")).add_pipe("ilps", config={"options": {"rules": False}})
    return nlp


@pytest.mark.parametrize("name", TOOLKITS)
@pytest.mark.parametrize("blank", [(), (6, 7), (3, 6, 7)])
def test_a_document_is_parsed_as_its_file_is(pipeline, name, blank):
    (load, save, fill), text = TOOLKITS[name], blanked(GOLD, *blank)
    expected, document = pipeline.parse(text, parsers=["ja_gsd"]).to_conllu(), load(text)
    result = pipeline.parse(document, parsers=["ja_gsd"])
    assert result.to_conllu() == expected != GOLD
    assert fill(result, document) is document and save(document) == expected
    assert save(fill(result, udapi.Document() if name == "udapi" else None)) == expected


@pytest.mark.parametrize("name", TOOLKITS)
@pytest.mark.parametrize("keep", [False, True])
def test_a_document_takes_the_graphs(pipeline, name, keep):
    (load, save, fill), text = TOOLKITS[name], RICH + blanked(typed(RELATIVE), 8)
    result = pipeline.parse(document := load(text), enhanced=True, keep=keep)
    assert deps_of(save(fill(result, document))) == deps_of(result.to_conllu()) != deps_of(text)


def test_spacy_gets_the_added_edges():
    (nlp := spacy.blank("xx")).add_pipe("ilps", config={"options": {"enhanced": True}})
    pairs = "Dogs/NOUN chase/VERB cats/NOUN and/CCONJ eat/VERB bones/NOUN ./PUNCT"
    forms, tags = zip(*(pair.split("/") for pair in pairs.split() * 2), strict=True)
    doc = nlp(Doc(nlp.vocab, forms, pos=tags))
    assert [[edge[:2] for edge in token._.ilps_enhanced] for token in doc[7:9]] == [
        [(11, "nsubj")],
        [],
    ]


@pytest.mark.parametrize("name", TOOLKITS)
def test_a_document_is_gold_or_predictions_only_with_real_heads(pipeline, name):
    load, save, fill = TOOLKITS[name]
    options = {"methods": "none", "pipeline": pipeline}
    result = ilps.evaluate(load(GOLD), predictions={"mine": load(GOLD)}, **options)
    assert result["results"][0]["macro"]["las"] == 100
    with pytest.raises(ilps.InputError, match="no trees"):
        ilps.evaluate(GOLD, predictions={"mine": load(blanked(GOLD, 6, 7))}, **options)
    other = load(text := RICH + toy_treebank(5, seed=1))
    with pytest.raises(ilps.InputError, match=r"sentences\[1\]: the document has other words"):
        fill(pipeline.parse(GOLD), other)
    assert save(other) == text


def test_documents_that_were_built_in_code(pipeline):
    words = [{"id": 1, "text": "Dogs", "upos": "NOUN"}, {"id": 2, "text": "bark", "upos": "VERB"}]
    document, root = stanza.Document([words]), udapi.Document().create_bundle().create_tree()
    for word in words:
        root.create_child(form=word["text"], upos=word["upos"])
    pipeline.parse(document.sentences, keep=True).to_stanza(document)
    pipeline.parse(root, keep=True).to_udapi(root)
    assert [head.text for head, _, _ in document.sentences[0].dependencies] == ["bark", "ROOT"]
    assert [(node.parent.ord, node.deprel) for node in root.descendants] == [
        (word.head, word.deprel) for word in document.sentences[0].words
    ]
    with pytest.raises(ilps.InputError, match="no document of Udapi"):
        pipeline.parse(root).to_udapi(document)


def test_spacy_gets_the_pipelines_trees_from_its_own_tags_and_sentences(nlp, pipeline):
    trees = pipeline.parse(GOLD.replace("Gloss=go", "_"), rules=False)
    doc = Doc(
        nlp.vocab,
        [form for tree in trees for form in tree.forms],
        pos=[tag for tree in trees for tag in tree.tags],
        morphs=[feats.strip("_") for tree in trees for feats in tree.sentence.feats],
        sent_starts=[not at for tree in trees for at in range(len(tree.forms))],
    )
    for span, tree in zip(nlp(doc).sents, trees, strict=True):
        assert [0 if t.head == t else t.head.i - span.start + 1 for t in span] == tree.heads
        assert [token.dep_.lower() for token in span] == tree.deprels
        assert [token._.ilps_confidence for token in span] == tree.confidences


@pytest.mark.parametrize("text", ["\n The dog  sleeps.\n\nIt never\tbarks. \n", "", " \n", "Dogs"])
def test_spacy_plain_text_with_any_white_space(nlp, text):
    doc = nlp(text)
    assert doc.text == text and all(token.pos_ or token.is_space for token in doc)
    assert len(list(doc.sents)) == max(text.count("."), bool(text))
    for span in doc.sents:
        assert is_tree([0 if t.dep_ == "ROOT" else t.head.i - span.start + 1 for t in span])
    assert ("Guessed the tags" in " ".join(doc._.ilps_warnings)) == bool(text.strip())


def test_spacy_saves_pickles_and_checks_the_component(nlp, tmp_path):
    nlp.to_disk(tmp_path / "model")
    for copy in (spacy.load(tmp_path / "model"), pickle.loads(pickle.dumps(nlp))):
        assert copy("The dog sleeps.").to_json() == nlp("The dog sleeps.").to_json()
    with pytest.raises(ilps.OptionError, match="Unknown method"):
        spacy.blank("xx").add_pipe("ilps", config={"method": "best"})


def test_the_docs_examples_run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.conllu").write_text(blanked(toy_treebank(2), 6, 7))
    for block, shown in zip(
        python_blocks("reference/toolkits.md"), ["'ROOT'", "'nsubj'", "nsubj"], strict=False
    ):
        exec(block, {})
        assert shown in capsys.readouterr().out
