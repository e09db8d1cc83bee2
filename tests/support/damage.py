"""Sound JSON values with a few of their parts replaced or removed, which reaches deeper than values drawn at random."""

import copy

from hypothesis import strategies as st

_ODD = [None, True, 0, -1, 10**30, 1.5, "", " ", "a", "A\nb", "é", "\0", "\udc80", "*", "[", "{", "(", "../a", "/", "@"]
_TIMES = ["2026-01-01T00:00:00", "0001-01-01T00:00:00+14:00", "9999-12-31"]


def _places(value, place=()):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield (*place, key), value[key]
        yield from _places(value[key], (*place, key))


@st.composite
def damaged(draw, sound):
    value = copy.deepcopy(sound)
    parts = [part for _, part in _places(sound)]
    for _ in range(draw(st.integers(1, 3))):
        if places := [place for place, _ in _places(value)]:
            *outer, last = draw(st.sampled_from(places))
            holder = value
            for key in outer:
                holder = holder[key]
            if draw(st.integers(0, 5)):
                holder[last] = copy.deepcopy(draw(st.sampled_from([*_ODD, *_TIMES, [], {}]) | st.sampled_from(parts)))
            else:
                del holder[last]
    return value
