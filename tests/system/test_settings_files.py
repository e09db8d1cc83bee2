import json

from hypothesis import given
from hypothesis import strategies as st

from prgate.system.settings_files import parse_json

TEXT = st.text('/*",]}\\\n a', max_size=6)
VALUES = st.recursive(TEXT | st.integers(), lambda inner: st.lists(inner) | st.dictionaries(TEXT, inner), max_leaves=8)


@given(VALUES, st.sampled_from(["", ' // "a", ]', ' /* // "\n, } */']))
def test_comments_and_trailing_commas_change_nothing(value, remark):
    lines = json.dumps([value], indent=1).split("\n")
    ended = [line if line.endswith((",", "[", "{")) else f"{line}," for line in lines[:-1]]
    assert parse_json(f"{remark}\n".join([*ended, "]"])) == [value]
