"""XML as a stream of elements, with their lines. Entities and outside references are refused."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ilps.corpus.limits import MAX_HELD, too_long
from ilps.errors import InputError

_MAX_DEPTH = 50


@dataclass(slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    line: int
    parent: "Element | None"
    content: "list[Element | str]" = field(default_factory=list)

    def get(self, name: str) -> str:
        return self.attributes.get(name, "")

    def find(self, *path: str) -> "list[Element]":
        """The descendants that these tags lead to."""
        found = [each for each in self.content if isinstance(each, Element) and each.tag == path[0]]
        return [below for each in found for below in each.find(*path[1:])] if path[1:] else found

    @property
    def text(self) -> str:
        """All the text within it."""
        return "".join(each if isinstance(each, str) else each.text for each in self.content)


def has_element(start: str, tag: str) -> bool:
    """Whether a text that begins with `start` is XML with such an element."""
    return start.lstrip().startswith("<") and bool(re.search(rf"<{tag}(?![\w-])", start))


def elements(pieces: Iterable[str], tags: Collection[str]) -> Iterator[Element]:
    """The outermost elements with these tags. Their ancestors have attributes, and no content."""
    from xml.etree.ElementTree import ParseError
    from xml.parsers.expat import ErrorString

    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import DefusedXMLParser

    builder, begun = _Builder(tags), False
    parser = DefusedXMLParser(target=builder, forbid_dtd=True)
    builder.expat = parser.parser
    try:
        for piece in pieces:
            if not begun:  # Pasted XML often has a blank line above its declaration.
                builder.lines_above += piece.count("\n") - piece.lstrip().count("\n")
                begun = bool(piece := piece.lstrip())
            builder.held += len(piece)
            if builder.held > MAX_HELD:
                raise too_long(builder.line)
            parser.feed(piece)
            yield from builder.take()
        parser.close()
        yield from builder.take()
    except DefusedXmlException:
        cause = "the XML has a DOCTYPE, which may define entities or refer to outside files."
        raise InputError(cause, "Remove it, or export the file again.", line=builder.line) from None
    except ParseError as error:
        cause = f"the XML is damaged or cut short: {ErrorString(error.code)}."
        line = error.position[0] + builder.lines_above
        raise InputError(cause, "Export the file again.", line=line) from None


class _Builder:
    """Builds the wanted elements for the parser. `held` counts the characters of the open one."""

    def __init__(self, tags: Collection[str]) -> None:
        self.tags = tags
        self.expat: Any = None
        self.lines_above = self.held = 0
        self.open: list[Element] = []
        self.wanted: Element | None = None
        self.done: list[Element] = []

    @property
    def line(self) -> int:
        return int(self.expat.CurrentLineNumber) + self.lines_above

    def take(self) -> list[Element]:
        done, self.done = self.done, []
        return done

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.open) == _MAX_DEPTH:
            cause = f"the XML is nested more than {_MAX_DEPTH} elements deep."
            raise InputError(cause, "Export the file again.", line=self.line)
        parent = self.open[-1] if self.open else None
        element = Element(tag.rpartition("}")[2], attributes, self.line, parent)
        self.open.append(element)
        if self.wanted and parent:
            parent.content.append(element)
        else:
            self.wanted, self.held = element if element.tag in self.tags else None, 0

    def data(self, text: str) -> None:
        if self.wanted:
            self.open[-1].content.append(text)

    def end(self, tag: str) -> None:
        if (element := self.open.pop()) is self.wanted:
            self.done.append(element)
            self.wanted = None
