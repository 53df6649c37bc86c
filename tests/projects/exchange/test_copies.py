"""Copies of one project edit, divide, exchange and undo at random, and lose no one's work."""

import itertools
import os
import random
import re
from contextlib import suppress
from dataclasses import dataclass

import pytest

from ilps.corpus import drafts
from ilps.corpus.annotation import without_guesses
from ilps.corpus.cells import GIVEN
from ilps.corpus.conllu.writer import to_conllu
from ilps.corpus.trees import tree_faults
from ilps.errors import IlpsError
from ilps.projects.exchange.export import as_tree
from ilps.projects.learning import retraining
from ilps.projects.storage.values import content
from ilps.reading import read
from tests.projects.workbench import (
    DEPREL,
    FEATS,
    LEMMA,
    blocks,
    edited,
    merged_in_arborator,
    split_in_arborator,
    through_arborator,
)

TAGS = ["DET", "NOUN", "VERB", "ADP", "NOUN"]
TEXT = "\n".join(" ".join(f"w{5 * s + w}./{tag}" for w, tag in enumerate(TAGS)) for s in range(5))
ADDED = "+"
WORDS = [f"w{number}" for number in range(25)]
# Every value that a person sets is unique, so it can be followed from copy to copy.
VALUE = re.compile(r"(?:dep:|lemma|Own=V|gloss|note|\.)v\d+\b")


def values(sentences):
    """Those of people. A guess may repeat one that has been learnt."""
    lines = "".join(to_conllu(without_guesses(sentence)) for sentence in sentences).split("\n")
    kept = (line for line in lines if not line.startswith("#") or line.startswith("# note"))
    return set(VALUE.findall("\n".join(kept)))


def words_of(sentence):
    return tuple(form.partition(".")[0] for form in sentence.forms if form != ADDED)


def is_next(first, second):
    return WORDS.index(words_of(first)[-1]) + 1 == WORDS.index(words_of(second)[0])


@dataclass
class File:
    """`seen` has the values that its author knew of, and `checked` the words vouched for."""

    text: str
    seen: set
    checked: set
    has_lost_marks: bool


class Copy:
    def __init__(self, bench, chance, fresh):
        self.bench, self.chance, self.fresh, self.seen = bench, chance, fresh, set()
        self.has_lost_marks = False  # another editor keeps one mark of two sentences that it joins

    def values(self):
        return values(record.sentence for record in self.bench.snapshot())

    def checked(self):
        return {word for r in self.bench.snapshot("checked") for word in words_of(r.sentence)}

    def number(self):
        return self.chance.randint(1, self.bench.count())

    def word_of(self, sentence):
        return self.chance.choice([at for at, form in enumerate(sentence.forms) if form != ADDED])

    def edit(self):
        sentence = self.bench[number := self.number()].sentence
        word = self.word_of(sentence)
        if sentence.heads[word] == "0":
            form = f"{sentence.forms[word].partition('.')[0]}.{self.fresh()}"
            self.bench.change(number, word=word + 1, form=form)
        else:
            cells = {"head": sentence.heads[word], "deprel": f"dep:{self.fresh()}"}
            self.bench.change(number, self.chance.choice([None, True]), word + 1, **cells)

    def edit_word(self):
        number, fresh = self.number(), self.fresh()
        word = self.word_of(self.bench[number].sentence) + 1
        name, value = self.chance.choice(
            [("lemma", f"lemma{fresh}"), ("feats", f"Own=V{fresh}"), ("gloss", f"gloss{fresh}")]
        )
        removal = {"lemma": None, "feats": "_", "gloss": ""}[name]
        self.bench.change(number, word=word, **{name: self.chance.choice([value] * 4 + [removal])})

    def note(self):
        self.bench.comment(
            self.number(), note=self.chance.choice(["", *[f"note{self.fresh()}"] * 3])
        )

    def add_word(self):
        """A mark that is no word of the text, or else the removal of one."""
        sentence = self.bench[number := self.number()].sentence
        if ADDED in sentence.forms and len(sentence) > 1:
            self.bench.remove_word(number, sentence.forms.index(ADDED) + 1)
        else:
            self.bench.add_word(number, self.chance.randint(2, len(sentence) + 1), ADDED)

    def learn(self):
        retraining.learn(self.bench.pipeline, self.bench.name)

    def check(self):
        self.bench.save(self.number(), checked=self.chance.random() < 0.7)

    def split(self):
        self.bench.split(number := self.number(), self.word_of(self.bench[number].sentence) + 1)

    def merge(self):
        self.bench.merge(self.number())

    def undo(self):
        self.bench.undo(max(1, self.bench.last_changeset - self.chance.choice([0, 0, 0, 1, 3])))

    def resolve(self):
        if self.bench.conflicts():
            self.bench.resolve(self.chance.choice(["ours", "theirs"]))

    def export(self):
        text = self.bench.export(self.chance.choice([None, None, None, "checked"]))
        file = File(text, set(self.seen), self.checked(), self.has_lost_marks)
        for _ in range(self.chance.choice([0, 0, 1, 2]) if text else 0):
            self.change_elsewhere(file)
        return file

    def change_elsewhere(self, file):
        sentences, kind = list(read(file.text)), self.chance.choice("lfaarrsm")
        sentence = sentences[at := self.chance.randrange(len(sentences))]
        word = self.word_of(sentence)
        if kind == "f":
            file.text = edited(file.text, at + 1, FEATS, f"Own=V{self.fresh()}", word + 1)
        elif kind == "l":
            file.text = edited(file.text, at + 1, LEMMA, f"lemma{self.fresh()}", word + 1)
        elif kind == "a" and sentence.heads[word] != "0":
            file.text = edited(file.text, at + 1, DEPREL, f"dep:{self.fresh()}", word + 1)
            file.checked.update(words_of(sentence))
        elif kind == "r":
            labels = itertools.count(1)
            file.text = re.sub("# sent_id = .*", lambda _: f"# sent_id = {next(labels)}", file.text)
        elif kind == "s" and word:
            file.text = through_arborator(
                file.text, lambda s: [*s[:at], *split_in_arborator(s[at], word + 1), *s[at + 1 :]]
            )
        elif kind == "m" and sentences[at + 1 :] and is_next(*sentences[at : at + 2]):
            file.has_lost_marks = True
            file.text = through_arborator(
                file.text,
                lambda s: [*s[:at], merged_in_arborator(*s[at : at + 2]), *s[at + 2 :]],
            )

    def take(self, file):
        before, checked = self.values(), self.checked()
        self.bench.take(file.text)
        after, theirs = self.values(), values(map(drafts.with_origins, read(file.text)))
        rivals = (r for conflict in self.bench.conflicts() for r in conflict.theirs)
        stored = values(record.sentence for record in rivals)
        # A value may go only where the other side knew of it, and replaced it.
        assert before - after <= file.seen - theirs
        assert theirs <= after | stored | self.seen
        assert self.checked() <= checked | file.checked
        self.seen |= theirs | file.seen
        self.has_lost_marks |= file.has_lost_marks
        state = [*map(content, self.bench.snapshot())], self.bench.last_changeset
        report = self.bench.take(file.text)
        assert (report.changed, report.added, report.conflicts) == (0, 0, [])
        assert state == ([*map(content, self.bench.snapshot())], self.bench.last_changeset)

    def verify(self):
        records = list(self.bench.snapshot())
        assert [word for record in records for word in words_of(record.sentence)] == WORDS
        assert len({r.id for r in records}) == len({r.sent_id for r in records}) == len(records)
        assert not any(
            tree_faults(r.sentence if r.checked else as_tree(r.sentence)) for r in records
        )
        # Nobody accepts a guess here, so all other lemmas and FEATS were typed, and only once.
        typed = [
            cell
            for record in records
            for name in ("LEMMA", "FEATS")
            for cell, origin in zip(
                record.sentence.column(name), record.sentence.origins(name), strict=True
            )
            if cell != "_" and not (origin.is_guess or (origin == GIVEN and self.has_lost_marks))
        ]
        assert len(typed) == len(set(typed)) and all(map(VALUE.fullmatch, typed))
        self.seen |= self.values()


@pytest.mark.parametrize("seed", range(int(os.environ.get("COPIES_SEEDS", 12))))
def test_no_value_is_lost_no_word_is_doubled_and_no_draft_is_checked(opened, seed):
    chance, numbers = random.Random(seed), itertools.count()
    first = opened(TEXT, method="fast")
    benches = [first, *(opened(first.export(), method="fast") for _ in range(1 + seed % 2))]
    copies = [Copy(bench, chance, lambda: f"v{next(numbers)}") for bench in benches]
    files, actions = [], ["edit"] * 4 + ["check", "split", "merge", "undo", "resolve", "resolve"]
    actions += ["edit_word"] * 3 + ["note", "add_word", "learn"]
    for _ in range(70):
        copy, roll = chance.choice(copies), chance.random()
        if roll < 0.2:
            files += [file for file in [copy.export()] if blocks(file.text)]
        elif roll < 0.45 and files:
            copy.take(chance.choice([files[-1], chance.choice(files)]))
        else:
            with suppress(IlpsError):  # such as an undoing of what has changed since
                getattr(copy, chance.choice(actions))()
        copy.verify()
