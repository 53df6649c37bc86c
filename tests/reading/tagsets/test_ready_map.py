import pytest

from ilps.errors import InputError
from ilps.reading import read_tag_map
from tests.reading.helpers import row, words


@pytest.mark.parametrize(
    "expected",
    [
        {"n": "NOUN", "vt": "VERB", "NOUNS": "NOUN", "zz": "X", "SENT": "PUNCT"},
        {"Transitive verb": "VERB", "PRQ$": "X", "n": "NOUN", "N": "NOUN"},
        {"$format": "X", "#": "PUNCT", ",": "PUNCT", "n:Any": "NOUN", "my NOUN": "NOUN"},
    ],
)
def test_the_map_in_an_error_works_as_it_is_printed(expected):
    text = "".join(row(n, tag=tag) for n, tag in enumerate([*expected, "own"], 1))
    with pytest.raises(InputError) as refused:
        words(text, tag_map={"own": "ADV"})
    saved = read_tag_map(str(refused.value).partition("\n")[2])
    assert saved == expected | {"own": "ADV"}
    assert [tag for _, tag in words(text, tag_map=saved)[0]] == [*expected.values(), "ADV"]


def test_text_that_may_have_own_tags_gets_a_map_too():
    with pytest.raises(InputError, match=r"ambiguous.*\nart DET\nn NOUN$"):
        words("la/art niña/n")
