"""Making a project of a text, and adding further ones."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import repeat

from ilps.corpus import Sentence, Warnings, drafts
from ilps.corpus.annotation import basic_arcs, cleared, without_guesses
from ilps.corpus.cells import ACCEPTED, GIVEN
from ilps.corpus.editing.words import split_clitics
from ilps.corpus.graphs import following
from ilps.corpus.inventory import BLANK
from ilps.corpus.trees import arc_fault
from ilps.corpus.validity import with_original
from ilps.errors import InputError, OptionError
from ilps.features import CancelCheck
from ilps.layers.encoder import Encoder
from ilps.library.pipeline import Pipeline
from ilps.pipeline.gloss_table import GlossTable
from ilps.profiles.adaptation import learn_profile
from ilps.profiles.loading import LoadedProfile
from ilps.projects.exchange.incoming import Incoming, read_incoming
from ilps.projects.exchange.own_guesses import discard_own_guesses
from ilps.projects.history.changesets import Changeset, Step, commit
from ilps.projects.learning.drafting import KEPT_PARSE_OPTIONS, Drafter, current_drafter
from ilps.projects.options import KEPT_READ_OPTIONS, ProjectOptions, TextOptions
from ilps.projects.storage.columns import annotated_columns, chosen_columns
from ilps.projects.storage.database import Project
from ilps.projects.storage.record import Json, Record, Span, new_id, places
from ilps.projects.storage.texts import Text, label_sentences, name_texts, texts
from ilps.projects.store import ProjectStore
from ilps.reading.tagsets.mapping import Tagset
from ilps.reading.tagsets.own_labels import without_mapped_tags


def create(
    pipeline: Pipeline,
    name: str,
    sentences: Iterable[Sentence],
    options: ProjectOptions,
    warnings: Warnings,
    check: CancelCheck = lambda: None,
    *,
    title: str | None = None,
) -> None:
    """Draft every sentence, and store the project. `title` names a text that has no `# newdoc`."""
    store = ProjectStore(pipeline.profiles)
    store.check_free(name)
    settings = {"columns": chosen_columns(options.columns), "gloss_feats": options.gloss_feats}
    if pipeline.method(options, Warnings()).name in Encoder.methods:
        raise OptionError(
            'The method "lexical" is too slow to redo a project\'s drafts after every check.',
            "Choose another $method. To start from its trees, parse the text with it and "
            "$mark_drafts, and make the project from the result.",
        )
    incoming = read_all(sentences, options.checked, warnings, settings)
    first = pipeline.profile(options.profile)
    tag_map = {**(first.stored.tag_map if first else {}), **(options.tag_map or {})}
    records = new_records(pipeline, incoming, [], warnings, first, tag_map, keep=options.keep)
    name_texts(records, title or name, set())
    label_sentences(records, None, warnings)

    lang = options.lang or (first.stored.lang if first else None)
    gloss_map = {**(first.stored.gloss_map if first else {}), **(options.gloss_map or {})}
    kept = {
        name: getattr(options, name) for name in (*KEPT_PARSE_OPTIONS, *KEPT_READ_OPTIONS, "tune")
    }
    # Later texts are divided as the first is.
    is_split = all(split_clitics(record.sentence) is record.sentence for record in records)
    kept["split_clitics"] = is_split and options.split_clitics is not False
    kept |= {"lang": lang, "tag_map": tag_map, "gloss_map": gloss_map} | settings
    if options.gloss_feats:
        GlossTable(gloss_map, warnings).add(c for r in records for c in r.sentence.column("MISC"))
    Drafter(pipeline, kept, first).redraft(records, warnings, check)
    if first:
        warnings.add(
            f'The profile "{options.profile}" gives the first drafts. Later ones are learnt from '
            "the checked sentences alone."
        )
        profile = replace(first.stored, name=name)
    else:
        text = [without_guesses(record.sentence) for record in records]
        profile = learn_profile(
            pipeline, name, [], text, lang=lang, tag_map=tag_map, gloss_map=gloss_map
        )
    check()
    store.create(name, kept, records, profile)


def add_texts(
    pipeline: Pipeline,
    project: Project,
    sentences: Iterable[Sentence],
    options: TextOptions,
    warnings: Warnings,
    check: CancelCheck = lambda: None,
    *,
    title: str | None = None,
) -> tuple[int, list[Text]]:
    """Append new texts, even if the project has their words. Gives the changeset's id and them."""
    incoming = read_all(sentences, options.checked, warnings, project.options)
    ours = project.snapshot() if any(each.traced for each in incoming) else ()
    drafter, tag_map = current_drafter(pipeline, project), project.options["tag_map"]
    records = new_records(
        pipeline, incoming, ours, warnings, drafter.profile, tag_map, keep=options.keep
    )
    drafter.redraft(records, warnings, check)
    with project.transaction(write=True):
        name_texts(records, title or "text", {text.name for text in texts(project)})
        label_sentences(records, project, warnings)
        edit = commit(project, Changeset("add", [Step([], records)], records[0].text))
        names = {record.text for record in records}
        return edit, [text for text in texts(project) if text.name in names]


def read_all(
    sentences: Iterable[Sentence], checked: bool, warnings: Warnings, settings: Json
) -> list[Incoming]:
    if not (incoming := read_incoming(sentences, checked=checked)):
        fault = warnings.skipped[0]
        cause = ": ".join(filter(None, [fault.place, fault.cause]))
        raise InputError(f"Every sentence was skipped. {cause}", fault.remedy)
    for each in incoming:
        if each.has_odd_label:
            what = "An edited label is no relation of UD, and so checks no draft"
            warnings.count(what, "sentence", each.source.line)
    if "FEATS" in annotated_columns(settings) and not settings.get("gloss_feats"):
        _accept_blank_feats([each.record for each in incoming if not drafts.is_marked(each.source)])
    return incoming


def _accept_blank_feats(records: Sequence[Record]) -> None:
    """In a file that has features, take a checked word's blank FEATS to mean that it has none."""
    if any(set(record.sentence.feats) != {BLANK} for record in records):
        for record in (record for record in records if record.checked):
            origins = [ACCEPTED if cell == BLANK else GIVEN for cell in record.sentence.feats]
            record.sentence = record.sentence.with_columns({}, {"FEATS": origins})


def new_records(
    pipeline: Pipeline,
    incoming: Sequence[Incoming],
    ours: Iterable[Record],
    warnings: Warnings,
    profile: LoadedProfile | None,
    tag_map: Mapping[str, str],
    *,
    keep: bool = True,
) -> list[Record]:
    """Records for new sentences. An export's keep their ids and versions, if these are free."""
    if keep:
        discard_own_guesses(pipeline, incoming, warnings, profile)
    ours, records = list(ours), []
    taken, ids = set(places(ours)), {record.id for record in ours}
    for each in incoming:
        record, sentence = replace(each.record), _with_current_graph(each)
        is_exported_draft = each.traced and drafts.status(each.source) == "draft"
        if not keep:
            sentence, record.checked, record.edits = cleared(sentence, "HEAD", "DEPREL"), False, 0
        elif set(sentence.heads) != {BLANK} and not (record.checked or is_exported_draft):
            sentence = _with_keepable_arcs(sentence, each.source, warnings)
        # Two sentences share one place where a word was split, and then its sentence.
        if record.id in ids or len(taken.intersection(record.places)) > 1:
            record.id = new_id()
            record.spans, record.versions = [Span(record.id, 0, len(sentence))], [record.version]
        ids.add(record.id)
        taken.update(record.places)
        records.append(replace(record, sentence=replace(sentence)))
    reopen_mapped_tags((r for r, i in zip(records, incoming, strict=True) if not i.marks), tag_map)
    return records


def reopen_mapped_tags(records: Iterable[Record], tag_map: Mapping[str, str]) -> None:
    """Make guesses of the tags that the project's own map gives, so that corrections reach them.

    This is not for an export, whose marks say which tags a person has set.
    """
    tagset = Tagset(tag_map)
    for record in records:
        if not record.checked:
            record.sentence = without_mapped_tags(record.sentence, tagset)


def _with_current_graph(each: Incoming) -> Sentence:
    """The sentence with DEPS that follow any arcs which another editor changed without them."""
    sentence = each.record.sentence
    if "DEPS" in each.changed or each.changed.isdisjoint(["HEAD", "DEPREL"]):
        return sentence
    new, changed = basic_arcs(sentence), each.marks[0].changed_words(each.source)
    old = [
        (arc[0], "") if is_changed else arc for arc, is_changed in zip(new, changed, strict=True)
    ]
    return sentence.with_columns(
        {"DEPS": following(sentence.column("DEPS"), old, new, sentence.empty_nodes)}
    )


def _with_keepable_arcs(sentence: Sentence, source: Sentence, warnings: Warnings) -> Sentence:
    if arc_fault(sentence) is None:
        if drafts.status(source) == "unmarked":
            warn_of_kept_heads(warnings, source)
        return sentence
    warnings.count("Moved arcs that fit no tree to MISC", "sentence", source.line)
    misc = sentence.column("MISC")
    for name in ("HEAD", "DEPREL"):
        misc = list(map(with_original, misc, repeat(name), sentence.column(name)))
    return cleared(sentence.with_columns({"MISC": misc}), "HEAD", "DEPREL")


def warn_of_kept_heads(warnings: Warnings, source: Sentence) -> None:
    warnings.count("Kept the input's heads, in drafts", "sentence", source.line)
    warnings.add(
        "The input's trees teach nothing until they are checked, and are never redone.",
        "To change that, bring them in with $checked if they are right, or turn $keep off "
        "if they are a parser's.",
    )
