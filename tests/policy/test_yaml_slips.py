import pytest

from tests.support.pulls import rule


@pytest.mark.parametrize(
    ("files", "advice"),
    [
        (rule(r'check: content, forbid: "\bprint\b"'), "backspace: use single quotes"),
        (rule(r'check: content, forbid: "print\("'), "single quotes around a pattern"),
        ({".prgate/policy.yml": "version: '1'"}, "must be 1, without quotes"),
        ({".prgate/policy.yml": "version: 1\n---\nsolo: true"}, "expected a single document"),
        ({".prgate/policy.yml": "version:\xa01\nsolo: true"}, "no-break space"),
        ({".prgate/policy.yml": "```yaml\nsolo: true\n```"}, "Markdown fence"),
    ],
)
def test_a_slip_is_an_error_that_says_how_to_mend_it(repo, files, advice):
    repo.base(files)
    run = repo.check(only="content", format="text")
    assert run.status == 2
    assert advice in run.stderr
