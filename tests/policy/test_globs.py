import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.model.errors import LimitError
from prgate.policy.globs import matches


@pytest.mark.parametrize(
    ("globs", "inside", "outside"),
    [
        (["*.lock"], ["a.lock", "deep/er/a.lock"], ["a.locks"]),
        (["src/**"], ["src/a", "src/b/c"], ["src", "other/src/a", "srcs/a"]),
        (["src/*.py"], ["src/a.py"], ["src/b/a.py"]),
        (["**/*.py"], ["a.py", "b/a.py"], ["a.pyc"]),
        (["/README.md"], ["README.md"], ["docs/README.md"]),
        (["./docs/"], ["docs/a"], ["docs", "x/docs/a"]),
        (["auth"], ["auth", "auth/a", "x/auth/a"], ["author"]),
        (["app/[id]/*.{js,ts}"], ["app/[id]/a.ts", "app/i/a.js"], ["app/[id]/a.py"]),
        (["src/**", "!src/made/**"], ["src/a"], ["src/made/a"]),
    ],
)
def test_patterns(globs, inside, outside):
    assert [path for path in inside + outside if matches(path, globs)] == inside


def test_hostile_patterns_end():
    assert not matches("a" * 200 + "/a" * 60, ["*a" * 50 + "b", "**/" * 200 + "b"])
    with pytest.raises(LimitError):
        matches("a", ["{a,b}" * 40])


@given(st.lists(st.text("ab.[]é -", min_size=1).filter(lambda name: name != "."), min_size=1, max_size=4))
def test_a_path_matches_itself_and_its_folders(names):
    path = "/".join(names)
    assert all(matches(path, ["/" + "/".join(names[:end])]) for end in range(1, len(names) + 1))


@given(st.text(max_size=30), st.text(max_size=30))
def test_any_text_is_a_pattern(path, glob):
    assert not matches(path, [glob, "!**"])
