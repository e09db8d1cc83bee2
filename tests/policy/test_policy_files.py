import contextlib

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from prgate.checks import all_checks
from prgate.engine.rulebook import policy_from_file
from prgate.model.errors import PolicyError
from prgate.policy.document import parse
from prgate.policy.layers import LayerOrigin, read_layers
from prgate.policy.load import load_policy
from prgate.policy.schema import policy_schema
from prgate.system.data import bundled_folder
from tests.support.pulls import policy, rule

ONE = "requirements:\n  - id: a\n    rule: A.\n    enforced_by:\n"


def load(text):
    return load_policy(read_layers(parse(text, "policy.yml"), LayerOrigin({}.get), policy_schema(all_checks())))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("version: 1\naprovals: 2", "policy.yml:2: unknown key 'aprovals'; did you mean 'approvals'?"),
        ("solo: true\n\nsolo: false", "policy.yml:3: duplicate key 'solo', first on line 1"),
        ("Mode: observe", "did you mean 'mode'?"),
        ("mode: observ", "did you mean 'observe'?"),
        ("version: 2", "reads only 1"),
        ("approvals: two", "must be a whole number"),
        ("approvals: -1", "approvals"),
        ("- a", "the policy must be a mapping"),
        (ONE + "      - check: pths", "policy.yml:5: unknown check 'pths'; did you mean 'paths'?"),
        (ONE + "      - check: paths\n        forbd: [a]", "policy.yml:6: unknown key 'forbd'; did you mean 'forbid'?"),
        (ONE + "      - check: size", "needs 'max_lines' or 'max_files'"),
        (ONE + "      - {check: paths, forbid: a}", "'forbid' must be a list"),
        (ONE + "      - {check: paths, forbid: [*.py]}", "put quotes"),
        (ONE + "      - {check: commits, subject: '('}", "'subject' is not a valid regex"),
        (ONE + "      - {check: commits, subject: '([ab]{500}\\)){500}'}", "counted repeats spell out more than"),
        ("requirements: [{id: a}]", "needs 'rule'"),
        ("requirements: [{id: a, rule: A}, {id: a, rule: B}]", "duplicate requirement 'a'"),
        ("severity: {named-ownr: warn}", "did you mean 'named-owner'?"),
        ("severity: {owner: warn}", "named-owner"),
        ("waivers: [{requirement: gate-settings, reason: A.}]", "needs 'expires'"),
        ("waivers: [{requirement: gate-settings, reason: A., expires: 2027-02-30}]", "must be a date"),
        ("severity:\n\ta: warn", "tabs"),
        ("mode: !!python/object:os.system x", "put quotes"),
        ("a: 1\n---\nb: 2", "not valid YAML"),
        ("a: " + "[" * 40 + "]" * 40, "levels deep"),
        ("a: " + "[" * 100_000, "nest"),
        ("a: &a [*a]", "levels deep"),
        ("l0: &l0 [x]\n" + "".join(f"l{n + 1}: &l{n + 1} [{f'*l{n},' * 9}]\n" for n in range(9)), "aliases"),
        ("#" * 2_000_000, "larger than the limit of 1 MB"),
    ],
    ids=lambda text: text[-40:],
)
def test_a_fault_is_named(text, said):
    with pytest.raises(PolicyError) as caught:
        load(text)
    assert said in str(caught.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding):
    text = "severity: {named-owner: off}\nsolo: yes\nrequirements:\n  - {id: a, rule: Café.}\nwaivers:\n"
    (tmp_path / "policy.yml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    loaded = policy_from_file(tmp_path / "policy.yml")
    assert (loaded.solo, loaded.requirement("a").rule) == (True, "Café.")
    assert "named-owner" not in [requirement.id for requirement in loaded.in_force]
    assert loaded.digest == load(text).digest != load("# Nothing yet.").digest


def test_reusing_a_bundled_id_drops_none_of_its_checks():
    loaded = load("requirements: [{id: gate-settings, enforced_by: [{check: paths, forbid: [a]}]}]")
    assert [options["check"] for options in loaded.requirement("gate-settings").enforced_by] == ["paths", "gate-config"]


def test_anchors_and_merges():
    loaded = load("requirements:\n  - &a {id: a, rule: A., severity: warn}\n  - {<<: *a, id: b}")
    assert loaded.requirement("b").severity == "warn"


def test_the_bundled_files_fit_the_schema():
    schema = policy_schema(all_checks())
    Draft202012Validator.check_schema(schema)
    requirements = [record for topic in bundled_folder("requirements") for record in topic]
    for part in [*bundled_folder("defaults"), {"requirements": requirements}]:
        text = yaml.safe_dump(part, allow_unicode=True)
        assert not list(Draft202012Validator(schema).iter_errors(parse(text, "bundled").value))
    assert len({record["id"] for record in requirements}) == len(requirements)


def test_the_policy_comes_from_the_tip_of_the_base(repo):
    repo.commit({"a": "", **policy("mode: observe")})
    repo.base(rule("check: paths, forbid: [a]"))
    assert repo.check(only="paths").status == 1


@pytest.mark.parametrize("name", [".prgate/policy.yaml", ".prgate/Policy.YML"])
def test_other_spellings_are_found(repo, name):
    repo.base({name: "aprovals: 1"})
    assert name in repo.check(only="paths").stderr


def test_a_policy_that_cannot_be_read_is_not_taken_for_none(repo):
    (repo.path / ".prgate").mkdir()
    (repo.path / ".prgate/policy.yml").symlink_to("../rules.yml")
    repo.base({"rules.yml": "version: 1"})
    assert "regular file" in repo.check(only="paths").stderr


def test_a_change_that_only_repairs_the_policy_is_judged_by_the_defaults(repo):
    repo.base(policy("aprovals: 1"))
    repo.commit(policy("aprovals: 2"))
    assert repo.check(only="gate-config").status == 2
    repo.commit(policy("approvals: 0"))
    run = repo.check(only="gate-config,approval", pull={"author": "requester"})
    assert run.verdict == "pending"
    assert "repairs it" in run.report["notes"][0]
    repo.commit({"more.txt": ""})
    assert repo.check(only="gate-config").status == 2


KEYS = st.sampled_from(["version", "mode", "severity", "waivers", "requirements", "id", "rule", "enforced_by", "check"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.dates() | KEYS | st.text(max_size=5),
    lambda values: st.lists(values, max_size=3) | st.dictionaries(KEYS, values, max_size=3),
)


@given(VALUES.map(yaml.safe_dump) | st.text("ab:-[]{}&*!|>'\"#?<= \n\t\0é1", max_size=30))
def test_any_text_loads_or_gets_a_policy_error(text):
    with contextlib.suppress(PolicyError):
        assert load(text).mode in ("enforce", "observe")
