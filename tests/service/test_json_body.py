import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ilps.service.json_body import items
from ilps.service.problems import Problem

VALUES = st.text(max_size=8) | st.dictionaries(st.text(max_size=3), st.integers(0, 99), max_size=2)


@given(st.lists(VALUES, max_size=60), st.sampled_from([None, 0, 3, 50]))
def test_items_are_those_of_the_whole_list(values, indent):
    text = json.dumps(values, indent=indent, ensure_ascii=False)
    assert list(items("list", msgspec.Raw(text.encode()), 400)) == values


def test_an_item_that_is_too_long_is_named():
    with pytest.raises(Problem, match=r"list\[1\] is too long"):
        list(items("list", msgspec.Raw(json.dumps(["a", "b" * 300]).encode()), 100))
