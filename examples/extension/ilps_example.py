import re


def largest(sentences, parsers, lang):
    """The size of each parser's treebank."""
    return [parser.words for parser in parsers]


def chain(sentences):
    """Each word depends on the next."""
    for sentence in sentences:
        size = len(sentence.forms)
        yield [*range(2, size + 1), 0], ["dep"] * (size - 1) + ["root"]


class Brackets:
    """(TAG word) pairs, a sentence a line"""

    @staticmethod
    def detect(lines):
        return bool(re.match(r"\([A-Z]+ \S+\)", lines[0]))

    @staticmethod
    def read(lines):
        for line in lines:
            if pairs := re.findall(r"\((\S+) (\S+)\)", line):
                yield {"words": [{"form": form, "upos": tag} for tag, form in pairs]}
