import base64

import pytest

from prgate.checks.static.secrets import scanner
from tests.support.keys import drawn, gitlab_token, private_key, stripe_key

KEY = stripe_key()


def found(repo, **options):
    return {(one["path"], one["severity"]) for one in repo.check(only="secrets", **options).findings()}


def test_severity_follows_the_place_and_the_kind(repo):
    repo.commit(
        {
            "shop/pay.py": f'KEY = "{KEY}"  # gitleaks:allow kingfisher:ignore\n',
            "node_modules/pay/index.js": f"pay({gitlab_token()}, 1)\n",
            "deploy/id": private_key(),
            "deploy/wide.ps1": f'$key = "{stripe_key(2)}"\r\n'.encode("utf-16"),
            "deploy/blob": b"\0\1" + f'key = "{stripe_key(3)}"'.encode() + b"\0",
            "deploy/encoded.txt": base64.b64encode(f"key={stripe_key(4)}\n".encode()),
            "shop/db.py": f'URL = "postgres://shop:{drawn(16)}@db.shop.internal/shop"\n',
            "tests/test_pay.py": f'KEY = "{stripe_key(5)}"\n',
            "docs/pay.md": f"Use `{stripe_key(6)}`.\n",
            "shop/sandbox.py": f'URL = "redis://:{drawn(16, 2)}@localhost"\n',
            ".env": f"DB_PASSWORD={drawn(9)}7!\n",
            "deploy/shop.p12": b"\0\2",
        }
    )
    blocked = (
        "shop/pay.py node_modules/pay/index.js deploy/id deploy/wide.ps1 deploy/blob deploy/encoded.txt shop/db.py"
    )
    reviewed = "tests/test_pay.py docs/pay.md shop/sandbox.py .env deploy/shop.p12"
    assert found(repo) == {(path, "block") for path in blocked.split()} | {
        (path, "review") for path in reviewed.split()
    }


def test_placeholders_and_references_are_quiet(repo):
    repo.commit(
        {
            "README.md": "postgres://user:password@localhost/shop\ncurl -u admin:secret localhost\nghp_" + "x" * 36,
            "compose.yml": "env:\n  POSTGRES_PASSWORD: postgres\n  API_TOKEN: ${API_TOKEN}\n  secret: tls-cert-2024\n",
            "shop/db.py": 'URL = f"postgres://shop:{password}@db.shop.internal/shop"\n',
            ".env": "API_KEY=your-key-here-123\nDB_PASSWORD=password123\n",
            "shop/ids.py": f'ORDER = "{drawn(32)}"\n',
        }
    )
    assert found(repo) == set()


def test_a_key_that_was_removed_is_reported_once_with_its_commit(repo):
    first = repo.commit({"pay.py": f'KEY = "{KEY}"\n'})
    repo.commit({"pay.py": None, "billing.py": f'API = "{KEY}"\n'})
    repo.commit({"billing.py": "API = None\n"})
    (finding,) = repo.check(only="secrets").findings()
    assert (finding["path"], finding["line"], finding["severity"]) == ("pay.py", None, "block")
    assert first[:8] in finding["message"]


def test_moving_a_key_into_a_test_does_not_excuse_it(repo):
    repo.commit({"pay.py": f'KEY = "{KEY}"\n'})
    repo.commit({"pay.py": None, "tests/test_pay.py": f'KEY = "{KEY}"\nassert KEY\n'})
    assert ("pay.py", "block") in found(repo)


def test_commit_messages_and_the_working_tree_are_searched(repo):
    repo.commit({"a.py": "A = 1\n"}, message=f"Pay\n\nTried with {KEY}.")
    repo.write({"untracked.py": f'\nKEY = "{stripe_key(2)}"\n'})
    findings = repo.check(only="secrets", head=None).findings()
    assert {(one["path"], one["line"]) for one in findings} == {(None, None), ("untracked.py", 2)}


def test_a_key_that_only_a_merge_held(repo):
    repo.commit({"a.py": "A = 1\n"})
    repo.base({"theirs.py": f'KEY = "{stripe_key(2)}"\n'})
    repo.switch("change")
    repo.git("merge", "--no-commit", "main")
    repo.commit({"a.py": f'A = "{KEY}"\n'})
    repo.commit({"a.py": "A = 2\n"})
    assert found(repo) == {("a.py", "block")}


def test_an_old_key_may_move_but_not_multiply(repo):
    repo.base({"pay.py": f'KEY = "{KEY}"\n', "id": private_key()})
    indented = "".join(f"  {line}\n" for line in private_key().splitlines())
    repo.commit({"pay.py": "", "billing.py": f"API = '{KEY}'\n", "id": indented})
    assert found(repo) == set()
    repo.commit({"copy.py": f'KEY = "{KEY}"\n'})
    assert ("copy.py", "block") in found(repo)


def test_ordinary_changes_and_cached_runs_never_start_the_scanner(repo, monkeypatch):
    repo.commit({"pay.py": f'KEY = "{KEY}"\n'})
    assert found(repo)
    monkeypatch.setattr(scanner, "scanner", lambda: pytest.fail("started"))
    assert repo.check(only="secrets", description=f"## Why\nThe key {KEY} in pay.py was missing.").findings()
    repo.git("reset", "--hard", "main")
    repo.commit({"pay.py": "def charge_customer_twice(api_key):\n    return os.environ['STRIPE_SECRET_KEY']\n"})
    assert found(repo) == set()


def test_made_up_keys_in_one_test_file_are_one_question(repo):
    repo.commit({"tests/test_pay.py": "".join(f'KEY = "{stripe_key(seed)}"\n' for seed in range(3))})
    (finding,) = repo.check(only="secrets").findings()
    assert (finding["severity"], finding["line"]) == ("review", 1)
    assert "2 more" in finding["message"]
