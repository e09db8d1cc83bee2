"""The diff that pages show."""

import pytest

from prgate.engine import gate
from prgate.engine.inspect import Options
from prgate.engine.map import excerpts
from prgate.report import render
from tests.support import keys


def judged(repo, only=("map",)):
    return gate.check(repo.path, "main", "change", Options(only, diff=True))


def rows_of(verdict):
    return [row for excerpt in verdict.diff for hunk in excerpt.hunks for row in hunk]


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8-sig", "\r\n"), ("utf-16", "\n"), ("latin-1", "\n")])
def test_rows_have_the_numbers_and_text_of_their_sides_however_the_file_is_saved(repo, encoding, ending):
    old = [f"size_{number} = 'café crème'" for number in range(30)]
    new = [*old[:3], "tea = 1", *old[3:15], *old[17:28], "size_28 = 0", old[29]]
    repo.base({"shop.py": ending.join(old).encode(encoding)})
    repo.commit({"shop.py": ending.join(new).encode(encoding)})
    rows = rows_of(judged(repo))
    assert sorted(row.status for row in rows if row.status != "context") == ["added"] * 2 + ["removed"] * 3
    assert all(row.text == old[row.old - 1] for row in rows if row.old)
    assert all(row.text == new[row.new - 1] for row in rows if row.new)


def test_a_new_function_is_shown_with_the_lines_that_it_replaces(repo):
    body = '    """Packs.\n\n    Well.\n    """\n    a = order.a\n    b = order.b\n    c = order.c\n    return {}\n'
    repo.base({"shop.py": "def pack(order):\n" + body.format("a")})
    repo.commit({"shop.py": "def pack(order):\n    return box(order)[0]\n\n\ndef box(order):\n" + body.format("a, b")})
    verdict = judged(repo)
    box = next(entry.id for entry in verdict.changes.entries if entry.name == "box")
    (shown,) = (excerpt for excerpt in verdict.diff if excerpt.entry == box)
    assert [row.text for row in shown.hunks[-1][-2:]] == ["    return a", "    return a, b"]


def test_code_after_a_docstring_that_starts_above_the_hunk_is_coloured_as_code(repo):
    function = 'def pack(order):\n    """Packs.\n\n    One.\n    Two.\n    """\n    return {}\n'
    repo.base({"shop.py": function.format(1)})
    repo.commit({"shop.py": function.format(2)})
    assert render(judged(repo), "html").count('<span class="keyword">return</span>') == 2


def test_a_huge_diff_is_cut_from_its_least_important_end_and_says_so(repo, monkeypatch):
    monkeypatch.setattr(excerpts, "MOST_ROWS", 50)
    repo.base({"auth.py": "def is_admin(user):\n    return user.is_admin\n"})
    filler = "".join(f"def step_{number}():\n    return {number}\n" for number in range(400))
    repo.commit({"auth.py": "def is_admin(user):\n    return True\n", "a.py": filler, "b.md": "x" * 100_000})
    verdict = judged(repo)
    assert len(rows_of(verdict)) == 50
    assert rows_of(verdict)[2].text == "    return True"
    page = render(verdict, "html")
    assert "not shown: this page is bounded" in page
    assert "101 smaller parts that the map does not list" in page
    assert len(page) < 400_000


def test_no_credential_is_shown_whether_it_comes_goes_or_stays(repo):
    stays, goes = keys.stripe_key(), keys.gitlab_token()
    private_key = keys.private_key()
    repo.base({"settings.py": f"API_KEY = '{stays}'\nTOKEN = '{goes}'\n"})
    repo.commit({"settings.py": f"API_KEY = '{stays}'\nTOKEN = None\n", "deploy.pem": private_key + "the end\n"})
    verdict = judged(repo, ("map", "secrets"))
    page = render(verdict, "html")
    assert not any(secret in page for secret in (stays, goes, *private_key.splitlines()[1:-1]))
    assert next(row.new for row in rows_of(verdict) if row.text == "the end") == private_key.count("\n") + 1
