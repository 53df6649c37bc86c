import pytest

from ilps.errors import InputError
from tests.reading.helpers import analysed, analysis, words

TIERS = {
    "ref": [(1, 4, "1"), (5, 7, "2")],
    "tx": [(1, 4, "boluma tami"), (5, 7, "sanu")],
    "wd": [(1, 2.5, "boluma"), (2.5, 4, "tami"), (5, 7, "sanu")],
    "mb": [(1, 1.75, "bolu"), (1.75, 2.5, "-ma"), (2.5, 4, "tami"), (5, 7, "sanu")],
    "ge": [(1, 1.75, "dog"), (1.75, 2.5, "PL"), (2.5, 4, "fish"), (5, 7, "child")],
    "ft": [(1, 4, '"Dogs fish, she said.'), (5, 7, "A child.")],
}
WORDS = [["boluma/bolu-ma/dog-PL", "tami/tami/fish"], ["sanu/sanu/child"]]
TIMES = {
    "hh:mm:ss.ms": lambda time: f"00:00:{time:06.3f}",
    "ss.msec": lambda time: str(float(time)),
    "msec": lambda time: str(round(1000 * time)),
    "PAL": lambda time: f"00:00:{int(time):02}:{int(time % 1 * 25):02}",
}


def export(formats=("hh:mm:ss.ms", "ss.msec"), fields="bed", who=("A",), tiers=TIERS, after=()):
    """`fields` has the first letters of begin, end and duration."""
    rows = []
    for name, annotations in tiers.items():
        for start, end, value in annotations:
            times = {"b": start, "e": end, "d": end - start}
            cells = [TIMES[each](times[field]) for field in fields for each in formats]
            rows.append("\t".join([name, *who, *cells, value, *after]) + "\n")
    return "".join(rows)


def check(text, **options):
    sentences, warnings = analysed(text, **options)
    assert (list(map(analysis, sentences)), warnings) == (WORDS, [])
    assert [
        (s.sent_id, s.comment("start"), s.comment("end"), s.translation) for s in sentences
    ] == [
        ("1", "1.000", "4.000", '"Dogs fish, she said.'),
        ("2", "5.000", "7.000", "A child."),
    ]
    return sentences


@pytest.mark.parametrize("formats", [["hh:mm:ss.ms"], ["ss.msec"], ["msec"], list(TIMES)])
@pytest.mark.parametrize(("fields", "who"), [("bed", ["A"]), ("be", []), ("bd", [""])])
def test_times_and_participants_may_be_exported_in_any_way(formats, fields, who):
    assert check(export(formats, fields, who))[0].comment("speaker") == ("".join(who) or None)


def test_a_header_and_the_media_may_stand_above():
    media = '"#file:///tale.wav -- offset: 0, duration: 00:00:09.000 / 9.000 / 9000"\n\n'
    header = "Tier\tBegin Time - msec\tEnd Time - msec\tAnnotation\n"
    first, _ = check(media + header + export(["msec"], "be", []))
    assert first.comment("sound_url") == "file:///tale.wav"


def test_tiers_with_other_names_are_known_by_their_times_and_values():
    check(export(tiers={f"tier {n}": each for n, each in enumerate(TIERS.values())}))


def test_speakers_take_turns_and_each_file_is_a_text():
    other = {"tx": [(3.5, 5.5, "keto")], "ft": [(3.5, 5.5, "Really?")]}
    text = export(after=["a.eaf"]) + export(who=["B"], tiers=other, after=["a.eaf"])
    sentences, _ = analysed(text + export(tiers=other, after=["C:\\texts\\b.eaf"]))
    assert [(s.comment("newdoc id"), s.comment("speaker"), s.text) for s in sentences] == [
        ("a", "A", "boluma tami"),
        (None, "B", "keto"),
        (None, "A", "sanu"),
        ("b", "A", "keto"),
    ]
    assert sentences[1].translation == "Really?"


@pytest.mark.parametrize("repeated", [False, True])
def test_each_tier_may_have_a_column(repeated):
    spans = {each[:2] for name in (["mb"] if repeated else TIERS) for each in TIERS[name]}
    rows = [["Begin Time - ss.msec", "End Time - ss.msec", *TIERS]]
    for start, end in sorted(spans):
        cells = [
            [
                v
                for a, b, v in tier
                if (a <= start and end <= b and repeated) or (a, b) == (start, end)
            ]
            for tier in TIERS.values()
        ]
        rows.append([str(start), str(end), *map("".join, cells)])
    check("\n".join(map("\t".join, rows)))


@pytest.mark.parametrize(
    "text",
    [
        "Dogs\t0\t4\tNOUN\nbark\t5\t9\tVERB\n",
        "1,1,Dogs,NOUN\n1,2,bark,VERB\n",
        "tale\t1\t101\tDogs\ntale\t1\t102\tbark\n",
    ],
)
def test_other_tables_of_numbers_are_not_taken_for_it(text):
    with pytest.raises(InputError, match="no header clearly names its columns"):
        words(text)


def test_a_table_of_timed_words_stays_a_table():
    text = "Form\tBegin time\tEnd time\tPOS\nDogs\t0:01.5\t0:02\tNOUN\nbark\t0:02\t0:03\tVERB\n"
    assert words(text) == [[("Dogs", "NOUN"), ("bark", "VERB")]]


def test_a_damaged_row_is_refused_with_its_line():
    with pytest.raises(InputError, match=r'line 18: the row "and so on" has no begin and end time'):
        words(export() + "and so on\n")
    with pytest.raises(InputError, match=r"line 1: .* has no begin and end time"):
        words(export().replace("00:00:01.000", "NA", 1))
    with pytest.raises(InputError, match="line 4: the row has 10 cells, and the others have 9"):
        words(export().replace("sanu", "sa\tnu", 1))
    with pytest.raises(InputError, match="the input is empty"):
        words(export(tiers={"tx": [(1, 2, ""), (3, 4, "")]}))
    with pytest.raises(InputError, match="no tiers, times and values"):
        words("Dogs bark.\n", format="elan-table")
