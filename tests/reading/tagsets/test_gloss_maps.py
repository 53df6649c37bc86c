import pytest

from ilps.errors import InputError
from ilps.reading.tagsets.lists import read_gloss_map
from ilps.reading.tagsets.usual_labels import usual_upos

MAP = {"COM": "Aspect=Perf|Tense=Past", "OBL": "Case=Acc,Dat", "NOM": "_"}


@pytest.mark.parametrize(
    "content",
    [
        "COM Tense=Past|Aspect=Perf\nOBL Case=Dat,Acc\n\n# unsure\nNOM _\n",
        "COM: Aspect=Perf Tense=Past\nOBL -> Case=Acc,Dat  # oblique\nNOM = nothing",
        "COM=Aspect=Perf,Tense=Past\nOBL=Case=Acc,Dat\nNOM=-",
        'gloss,FEATS,note\r\nCOM,Aspect=Perf|Tense=Past,done\r\nOBL,"Case=Acc,Dat",Oblique\r\nNOM,_,',
        "sep=;\nCOM;Aspect=Perf;Tense=Past\nOBL;Case=Acc,Dat;\nNOM;none;\n;;\n",
        "COM\tAspect=Perf|Tense=Past\nOBL\tCase=Acc,Dat\nNOM\t_\n".encode("utf-16"),
        '{"COM": ["Aspect=Perf", "Tense=Past"], "OBL": "Case=Acc,Dat", "NOM": "_"}',
    ],
)
def test_a_map_is_read_as_people_save_it(content):
    assert read_gloss_map(content) == MAP


@pytest.mark.parametrize(
    "second, cause",
    [
        ("NOM", "has no features"),
        ("NOM nominalizer", '"nominalizer" is not a feature'),
        ("NOM case=nom", '"case=nom" is not a feature'),
        ("NOM Case=Nom|Case=Acc", "two values of Case"),
        ("COM _", "mapped to both"),
        ("-NOM _", "not the gloss of one morpheme"),
    ],
)
def test_a_fault_is_named_with_its_line(second, cause):
    with pytest.raises(InputError, match=f"the gloss map, line 2: .*{cause}"):
        read_gloss_map(f"COM Aspect=Perf\n{second}\n")


def test_a_person_prefix_is_no_part_of_speech():
    assert [usual_upos(label) for label in ("A1S", "a3pl", "P2S", "A")] == [None, None, None, "ADJ"]
