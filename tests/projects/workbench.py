"""An open project with the steps that a person takes, and those of another editor on its files."""

from contextlib import ExitStack

from conllup.conllup import sentenceConllToJson, sentenceJsonToConll

from ilps.corpus import Warnings
from ilps.corpus.editing.words import add_word, remove_word
from ilps.projects.editing import actions
from ilps.projects.editing.settings import change_settings
from ilps.projects.exchange.adding import add_texts, create
from ilps.projects.exchange.export import export
from ilps.projects.exchange.importing import import_file
from ilps.projects.exchange.merge import conflicts
from ilps.projects.history import undoing
from ilps.projects.learning.drafting import fill_blanks
from ilps.projects.options import ImportOptions, ProjectOptions, SettingsOptions, TextOptions
from ilps.projects.storage.database import Project
from ilps.projects.store import ProjectStore
from ilps.reading import read

FORM, LEMMA, UPOS, FEATS, HEAD, DEPREL, DEPS, MISC = 1, 2, 3, 5, 6, 7, 8, 9


class Workbench(Project):
    """`warnings` are those of the last file that came in."""

    def __init__(self, pipeline, name):
        self.pipeline, self._stack = pipeline, ExitStack()
        project = self._stack.enter_context(ProjectStore(pipeline.profiles).open(name))
        super().__init__(project.path, project.db)

    @classmethod
    def made(cls, pipeline, name, text, **options):
        options, warnings = ProjectOptions(**{"tune": False} | options), Warnings()
        create(pipeline, name, read(text, options, warnings), options, warnings)
        bench = cls(pipeline, name)
        bench.warnings = " ".join(warnings.messages())
        return bench

    def close(self):
        self._stack.close()

    def __getitem__(self, number):
        return self.get(number).record

    def fill(self, records):
        fill_blanks(self.pipeline, self, records)

    def _do(self, action, *arguments):
        with self.transaction(write=True):
            return action(self, *arguments)

    def save(self, number, words=None, checked=None):
        return self._do(actions.save, self[number], actions.Edit(words, checked), self.fill)

    def change(self, number, checked=None, word=1, form=None, gloss=None, **cells):
        words = [actions.WordEdit(each, {}) for each in self[number].sentence.forms]
        cells = {name.upper(): cell for name, cell in cells.items()}
        words[word - 1] = actions.WordEdit(form or words[word - 1].form, cells, gloss=gloss)
        return self.save(number, words, checked)

    def comment(self, number, **comments):
        return self._do(actions.save, self[number], actions.Edit(comments=comments), self.fill)

    def configure(self, **settings):
        return self._do(change_settings, SettingsOptions(**settings), self.fill)

    def add_word(self, number, word, form):
        sentence = add_word(self[number].sentence, word, form)
        return self._do(actions.save_as_draft, self[number], sentence, self.fill)

    def remove_word(self, number, word):
        sentence = remove_word(self[number].sentence, word)
        return self._do(actions.save_as_draft, self[number], sentence, self.fill)

    def split(self, number, word):
        return self._do(actions.split, self[number], word, self.fill)

    def merge(self, number):
        return self._do(actions.merge, number, self.fill)

    def remove(self, number):
        return self._do(actions.remove, [self[number]])

    def undo(self, edit=None):
        return self._do(undoing.undo, edit or undoing.last_action(self))

    def resolve(self, choice):
        return self._do(conflicts.resolve, self.conflicts()[0].id, choice, self.fill)

    def conflicts(self):
        return conflicts.stored_conflicts(self)

    def export(self, status=None):
        return "".join(export(self, status))

    def take(self, text, source=None, **options):
        options, warnings = ImportOptions(**options).within(self.options), Warnings()
        sentences = read(text, options, warnings)
        report = import_file(self.pipeline, self, sentences, options, warnings, source=source)
        self.warnings = " ".join(warnings.messages())
        return report

    def counts(self, text, **options):
        """What an import changed, added and left, and its conflicts."""
        report = self.take(text, **options)
        return report.changed, report.added, report.unchanged, report.conflicts

    def add(self, text, title=None, **options):
        options = TextOptions(**options).within(self.options)
        return add_texts(self.pipeline, self, read(text, options), options, Warnings(), title=title)

    def forms(self):
        return [list(record.sentence.forms) for record in self.snapshot()]

    def statuses(self):
        return [record.checked for record in self.snapshot()]


def blocks(conllu):
    return [f"{block}\n\n" for block in conllu.split("\n\n")[:-1]]


def edited(conllu, number, column, value, word=1):
    """With one cell of the sentence of this number changed."""
    found = blocks(conllu)
    rows = [line.split("\t") for line in found[number - 1].split("\n")]
    next(row for row in rows if row[0] == str(word))[column] = value
    found[number - 1] = "\n".join(map("\t".join, rows))
    return "".join(found)


def through_arborator(conllu, change=lambda sentences: sentences):
    """As ArboratorGrew reads and writes it, with its stamps. `change` edits its list of JSON."""
    sentences = change([sentenceConllToJson(block) for block in blocks(conllu)])
    for sentence in sentences:
        sentence["metaJson"] |= {"user_id": "validated", "timestamp": "1700000000000"}
    return "".join(sentenceJsonToConll(each).strip("\n") + "\n\n" for each in sentences)


def split_in_arborator(sentence, word, keeps_comments=True):
    """Words whose heads are cut off hang from the first of them."""
    words, halves = list(sentence["treeJson"]["nodesJson"].values()), []
    for number, (start, end) in enumerate([(0, word - 1), (word - 1, len(words))], 1):
        part = [
            w | {"ID": str(at), "HEAD": w["HEAD"] - start}
            for at, w in enumerate(words[start:end], 1)
        ]
        root, *others = [w for w in part if not 0 < w["HEAD"] <= len(part)]
        root |= {"HEAD": 0, "DEPREL": "root"}
        for other in others:
            other |= {"HEAD": int(root["ID"]), "DEPREL": "dep"}
        comments = dict(sentence["metaJson"]) if keeps_comments else {}
        comments["sent_id"] = f"{sentence['metaJson']['sent_id']}_split{number}"
        halves.append(_sentence(comments, part))
    return halves


def merged_in_arborator(first, second, comments_of=lambda first, second: second | first):
    words = list(first["treeJson"]["nodesJson"].values())
    root, size = next(int(w["ID"]) for w in words if w["HEAD"] == 0), len(words)
    for w in second["treeJson"]["nodesJson"].values():
        arc = {"HEAD": w["HEAD"] + size} if w["HEAD"] else {"HEAD": root, "DEPREL": "parataxis"}
        words.append(w | {"ID": str(int(w["ID"]) + size)} | arc)
    comments = comments_of(first["metaJson"], second["metaJson"])
    label = "_".join(each["metaJson"]["sent_id"] for each in (first, second))
    return _sentence(comments | {"sent_id": label}, words)


def _sentence(comments, words):
    tree = {"nodesJson": {w["ID"]: w for w in words}, "groupsJson": {}, "enhancedNodesJson": {}}
    return {"metaJson": comments | {"text": " ".join(w["FORM"] for w in words)}, "treeJson": tree}
