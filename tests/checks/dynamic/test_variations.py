import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prgate.checks.dynamic.behaviour.calls.clues import Clues, text_matching
from prgate.checks.dynamic.behaviour.calls.neighbours import neighbours
from prgate.checks.dynamic.behaviour.calls.samples import compared_with, is_open, samples
from prgate.checks.dynamic.behaviour.calls.values import PlainValue, number, pair, string, written

TYPES = {
    "Size": 'export type Size = "small" | "large";',
    "Options": "interface Options {\n  name: string // why\n  deep?: boolean\n}",
}


def lookup(name):
    return TYPES.get(name, "")


@pytest.mark.parametrize(
    ("annotation", "expected"),
    [
        ("Optional[int]", ["3", "None"]),
        ("typing.Literal['a', 'b']", ['"a"', '"b"']),
        ("dict[str, list[float]]", ['{"green tea": [2.5]}']),
        ("tuple[int, str]", ['(3, "green tea")']),
        ("readonly number[] | null", ["[3, 1, 2]", "None"]),
        ("Size", ['"small"', '"large"']),
        ("Options", ['{"name": "green tea"}']),
        ("Callable[[int], str]", []),
        ("list[Connection]", []),
    ],
)
def test_samples_of_a_type(annotation, expected):
    assert [written(value, is_python=True) for value in samples(annotation, lookup)] == expected


def test_a_parameter_without_a_type_takes_what_it_is_compared_with():
    function = "if limit == 0 or -0.5 < limit or limit != 'all' or self.limit > 7 or limit.size > 8 or a2 > limit:"
    assert [written(value, is_python=True) for value in compared_with("limit", function)] == ["0", '"all"', "-0.5"]


def test_a_type_that_lists_its_values_is_closed():
    assert [is_open(name, lookup) for name in ("Size", "Literal['a']", "str", "Options")] == [False, False, True, True]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text("[]<>{}|,;:'\" ?=OptinalLsrdc1.", max_size=30))
def test_any_annotation_gives_values_that_can_be_written(annotation):
    assert all(written(value, is_python=False) for value in samples(annotation, lambda name: annotation))


@pytest.mark.parametrize("pattern", [r"^\/{2,}", r"\/(?=[A-Za-z]:)", r"(?P<major>\d+)\.(?:x|y)\s*$", r"[^#]+#\w"])
def test_a_pattern_in_the_diff_suggests_a_text_that_it_matches(pattern):
    assert re.search(pattern, text_matching(pattern))


SCALARS = st.one_of(st.text(max_size=8).map(string), st.integers().map(number))
VALUES = st.one_of(
    SCALARS,
    st.builds(
        lambda kind, parts: PlainValue(kind, parts=tuple(parts)),
        st.sampled_from(["list", "tuple"]),
        st.lists(SCALARS, max_size=2),
    ),
    st.builds(lambda key, item: PlainValue("dict", parts=(pair(key, item),)), SCALARS, SCALARS),
)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(VALUES)
def test_a_neighbour_keeps_its_type_and_can_be_pasted(value):
    for other in neighbours(value, Clues(("\ufeff", "a'b"), 2, (50, 0.5))):
        assert type(eval(written(other, is_python=True))).__name__ == value.kind
