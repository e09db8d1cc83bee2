import random

from hypothesis import given
from hypothesis import strategies as st

from prgate.checks.static.secrets.scanner import Credential, scanner
from prgate.checks.static.secrets.screen import could_hold_credential
from prgate.checks.static.secrets.weighing import severity_of
from prgate.engine.redaction import redacted_text
from tests.support.keys import drawn, matching


def test_keys_drawn_from_each_of_kingfishers_rules_get_through():
    kingfisher, chance = scanner(), random.Random(2)
    texts = [
        matching(kingfisher.rules.detail(rule["id"])["pattern"], chance)
        for rule in kingfisher.rules.metadata()
        if rule["visible"] and severity_of(Credential(rule["id"], "", 1), None, "")
        for _ in range(3)
    ]
    keys = [text for text in texts if any(finding.visible for finding in kingfisher.scan(text))]
    missed = [key for key in keys if not could_hold_credential(key)]
    assert len(keys) > 1000
    assert len(missed) <= len(keys) / 200, f"{len(missed)} of {len(keys)}"


def test_names_and_digests_do_not():
    assert not could_hold_credential(
        "from modelcontextprotocol.server import test_openapi_30_exclusive_maximum\n"
        f"uses: shop/deploy@{drawn(40, alphabet='0123456789abcdef')}\n"
        f'"integrity": "sha512-{drawn(86)}=="\n'
        "model = 'claude-3-5-sonnet-20241022'; token = read_token(); url = 'postgres://shop:${PASSWORD}@db'\n"
    )


@given(st.text(), st.integers(0, 1000))
def test_a_drawn_key_is_masked_whatever_surrounds_it(text, seed):
    key = drawn(40, seed)
    assert key not in redacted_text(f"{text} {key} {text}")
