import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.checks.dynamic.behaviour.noise import compare


def shifted(base, head):
    return bool(compare(*([{} if value is None else {"field": value} for value in side] for side in (base, head)))[0])


@pytest.mark.parametrize(
    ("base", "head"),
    [
        (["1.5", "2.25"], ["1e-05"]),
        (["at 2026-01-01 23:59:58 ok", "at 2026-01-01 23:59:59 ok"], ["at 2026-01-02 00:00:00 ok"]),
        (["a\nb", "b\na"], ["b\na"]),
        (['"x9+/=="', '"k"'], ['"a-b"']),
        (["1", None], ["2"]),
        ([None, None], ["1", None]),
        (["5", "5"], ["6", "5"]),
    ],
)
def test_noise(base, head):
    assert not shifted(base, head)


@pytest.mark.parametrize(
    ("base", "head"),
    [
        (["5", "5"], ["6", "7"]),
        (["1.5", "2.25"], ['"1.5"']),
        (["1.5", "2.25"], [None]),
        (['"a1"', '"b2"'], ["null"]),
        (["id 1 total 5", "id 2 total 5"], ["id 3 total 6"]),
        (["id 1\nend", "id 2\nend"], ["id 3\nend\nmore"]),
        (["<p>1</p>\n<p>5</p>", "<p>2</p>\n<p>5</p>"], ["<p>3</p>\n<p>6</p>"]),
        (["a\nb", "b\na"], ["a\nc"]),
        (["a\nb", "a\nb"], ["b\na"]),
    ],
)
def test_a_real_difference(base, head):
    assert shifted(base, head)


@given(st.lists(st.text(alphabet='ab1 -:"\n…', max_size=12), min_size=1, max_size=4))
def test_what_the_base_answered_is_never_a_difference(values):
    assert not any(shifted(values, [value]) for value in values)
