"""Small files that could take much time or memory. The benchmark `speed reading` times more."""

import io
import re
import tracemalloc
import zipfile

import openpyxl
import pytest

from ilps.corpus import Warnings
from ilps.errors import InputError, LimitError
from ilps.reading import ReadOptions, read, read_word_list
from ilps.reading.tables.workbook import sheets
from tests.reading.helpers import words

ROWS = 400


def workbook(fill, rows=ROWS):
    sheet = (book := openpyxl.Workbook()).active
    sheet.append(["Word", "POS", "Note"])
    for row in range(2, rows + 2):
        sheet.cell(row, 1, f"w{row}")
        sheet.cell(row, 2, "NOUN")
        fill(sheet, row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def format_far_cell(sheet, row):
    sheet.cell(row, 16384).number_format = "0.00"


def test_empty_formatted_cells_cost_nothing():
    data = workbook(format_far_cell)
    widths = {len(cells) for _, rows in sheets(data, ReadOptions(), list) for _, cells in rows}
    assert widths == {2, 3}
    tracemalloc.start()
    try:
        assert len(read_word_list(data, ReadOptions(), Warnings())) == ROWS
        assert tracemalloc.get_traced_memory()[1] < 5_000_000  # Padded rows would take 50 MB.
    finally:
        tracemalloc.stop()


def test_rows_that_hold_far_more_than_the_file_are_refused():
    for data in with_shared_note("long " * 6000), workbook(lambda s, row: s.cell(row, 16384, "x")):
        with pytest.raises(LimitError, match="times as much as its file"):
            read_word_list(data, ReadOptions(), Warnings())


def with_shared_note(note):
    """As Excel stores a text that many cells have."""

    def share(name, xml):
        kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
        xml = xml.replace("</Types>", f'<Override PartName="/s.xml" ContentType="{kind}"/></Types>')
        return xml.replace('t="inlineStr"><is><t>note</t></is>', 't="s"><v>0</v>')

    data = io.BytesIO(rewritten(workbook(lambda sheet, row: sheet.cell(row, 3, "note")), share))
    with zipfile.ZipFile(data, "a") as archive:
        space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
        archive.writestr("s.xml", f'<sst xmlns="{space}"><si><t>{note}</t></si></sst>')
    return data.getvalue()


def rewritten(data, change):
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name).decode()), zipfile.ZIP_DEFLATED)
    return out.getvalue()


def test_a_sentence_may_be_repeated_on_each_of_its_rows():
    [sentence] = read(with_shared_note("word " * 200))
    assert [misc.count("word") for misc in sentence.column("MISC")] == [200] * ROWS


def test_sheets_that_share_one_part_are_refused():
    def repeat(name, xml):
        return re.sub(r"<sheet .*?/>", lambda found: found[0] * 200, xml)

    with pytest.raises(InputError, match="damaged"):
        words(rewritten(workbook(lambda sheet, row: None), repeat))


@pytest.mark.parametrize("declared", ["A1:XFD1048576", "A1:A1"])
def test_the_declared_size_of_a_sheet_is_ignored(declared):
    def declare(name, xml):
        return re.sub(r'(?<=<dimension ref=")[^"]*', declared, xml)

    data = workbook(lambda sheet, row: None)
    assert words(rewritten(data, declare)) == words(data)


def test_blank_rows_cannot_run_on_for_ever(monkeypatch):
    def renumber(name, xml):
        return xml.replace('<row r="3"', '<row r="4000000000"')

    monkeypatch.setattr("ilps.reading.tables.workbook._MOST_ROWS", 5000)
    with pytest.raises(LimitError, match="over 5,000 rows"):
        words(rewritten(workbook(lambda sheet, row: None, 2), renumber))


class LeftError(Exception):
    pass


def after(calls):
    left = iter(range(calls))

    def check():
        if next(left, None) is None:
            raise LeftError

    return check


@pytest.mark.parametrize("calls", [0, 5, 200])
def test_a_workbook_is_given_up_when_the_client_leaves(calls):
    data = workbook(lambda sheet, row: None)
    with pytest.raises(LeftError):
        next(read(data, check=after(calls)))
    with pytest.raises(LeftError):
        read_word_list(data, ReadOptions(), Warnings(), after(calls))


@pytest.mark.parametrize("text", ["\n", "# c\n", "<ANNOTATION_DOCUMENT/>"])
def test_text_with_no_sentence_in_sight_is_given_up_too(text):
    with pytest.raises(LeftError):
        next(read(text + " " * 2_000_000, check=after(1)))


def test_a_run_of_initials_is_taken_a_few_at_a_time():
    # A pattern that took the whole run would scan it again from each of its letters.
    [sentence] = read("A." * 1000 + " a", ReadOptions(format="lines"))
    assert sentence.text == "A." * 1000 + " a"
    assert max(map(len, sentence.forms)) <= 24
