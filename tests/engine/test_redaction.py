import os
from pathlib import Path

import pytest

from prgate.engine.redaction import redacted, redacted_text
from prgate.model.check import CheckContext, Shared
from prgate.model.finding import MASK, Comparison, Finding, Result, Step
from prgate.system.git.change import open_change
from tests.support.keys import drawn, hex_key, private_key, stripe_key

KEY = stripe_key()
FORBID_TODO = """
requirements:
  - {id: todo, rule: Finish it., enforced_by: [{check: content, forbid: "TODO.*"}]}
"""


@pytest.mark.parametrize("only", ["content", "content,secrets"])
def test_no_report_or_cache_holds_a_key_that_another_finding_quotes(repo, only):
    secrets = [KEY, hex_key(), drawn(12)]
    repo.base({".prgate/policy.yml": FORBID_TODO})
    lines = [
        f"# TODO: rotate the old one, {KEY}",
        f'datadog = "{secrets[1]}"  # TODO',
        f"# TODO redis://:{secrets[2]}@db",
    ]
    repo.commit({"pay.py": "\n".join(lines)})
    description = f"## Why\nPayments in pay.py failed without {KEY}.\n"
    shown = [repo.check(only=only, format=format, description=description).stdout for format in ("json", "text")]
    cached = [path.read_text() for path in Path(os.environ["PRGATE_CACHE_DIR"], "results").glob("*/*")]
    assert len(repo.check(only=only).findings("content")) == 3
    assert cached
    assert not [secret for secret in secrets for text in shown + cached if secret[8:20] in text]


def test_every_field_is_masked():
    finding = Finding(
        KEY,
        source=KEY,
        fix=KEY,
        identity=KEY,
        output=private_key(),
        trace=(Step("a.py", 1, KEY),),
        comparisons=(Comparison(KEY, KEY, KEY),),
    )
    result = repr(redacted(Result((finding,), proven=(KEY,), notes=(KEY,), facts={"names": [[KEY]]}, reason=KEY)))
    assert KEY[8:] not in result
    assert not any(line in result for line in private_key().splitlines()[1:-1])


def test_output_that_quotes_a_secret_without_its_name(repo):
    password = f"{drawn(6)}9!"
    repo.commit({"a.py": f'DATADOG = "{hex_key()}"\npassword = "{password}"\n'})
    output = f"assert '{hex_key()}' == '{hex_key(2)}'\nlogin refused for {password}"
    with open_change(repo.path, "main", "change") as change:
        result = redacted(Result((Finding("Fails.", output=output),)), CheckContext(change, None, (), Shared()))
    assert result.findings[0].output == f"assert '{MASK}' == '{hex_key(2)}'\nlogin refused for {MASK}"


@pytest.mark.parametrize(
    "layout",
    [
        'connect(user="shop", password="{}")',
        'os.environ.get("DB_PASSWORD", "{}")',
        "if request.token == '{}':",
        "DB_PASS={}",
        "curl -u shop:{} https://shop.example",
        "Authorization: Bearer {}",
    ],
)
def test_a_password_is_known_by_its_place(layout):
    password = f"{drawn(5)}!1"
    assert redacted_text(layout.format(password)) == layout.format(MASK)


def test_findings_that_differ_only_in_the_secret_keep_different_identities():
    findings = tuple(Finding("Bad.", path="a.py", line=1, source=f"x('{stripe_key(seed)}')") for seed in (1, 2))
    first, second = redacted(Result(findings)).findings
    assert first.source == second.source == f"x('{MASK}')"
    assert first.identity != second.identity


@pytest.mark.parametrize(
    "text",
    [
        f"Reverts {hex_key()}{hex_key(2)[:8]}, which broke tests/test_openapi_30_exclusive.py::TestMcpSdkServerConfig.",
        "cursor.execute(f\"SELECT 1 FROM users WHERE password = '{password}'\")",
        "token = self.token",
        'api_key = os.environ["API_KEY"]',
        "token = b64decode(raw)",
        "    password=form.password1,",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert redacted_text(text) == text
