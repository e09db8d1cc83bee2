import sysconfig

PATH = ".github/workflows/ci.yml"
TITLE = 'run: echo "${{ github.event.pull_request.title }}"'


def workflow(*steps, trigger="pull_request"):
    listed = "".join(f"      - {step}\n" for step in steps)
    return f"on: {trigger}\npermissions: {{}}\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n{listed}"


def found(repo):
    return sorted((one["path"], one["severity"]) for one in repo.check(only="workflows").findings())


def test_injection_blocks_whatever_the_change_says(repo):
    action = f"name: a\ndescription: a\nruns:\n  using: composite\n  steps:\n    - {TITLE}\n      shell: bash\n"
    saved_on_windows = "\ufeff" + workflow(TITLE + " # zizmor: ignore[template-injection]").replace("\n", "\r\n")
    ignore = "rules:\n  template-injection:\n    disable: true\n"
    repo.commit({PATH: saved_on_windows, "greet/action.yaml": action, ".github/zizmor.yml": ignore})
    findings = repo.check(only="workflows").findings()
    assert {(one["path"], one["line"], one["severity"], one["requirement"]) for one in findings} == {
        (PATH, 7, "block", "workflow-injection"),
        ("greet/action.yaml", 6, "block", "workflow-injection"),
    }


def test_severity_follows_who_can_get_in(repo):
    repo.commit(
        {
            ".github/workflows/target.yml": workflow("run: make", trigger="pull_request_target"),
            ".github/workflows/all.yml": workflow("run: make\n        env:\n          A: ${{ toJSON(secrets) }}"),
            ".github/workflows/tag.yml": workflow('run: echo "${{ github.ref_name }}"', trigger="push"),
            ".github/workflows/third.yml": workflow("uses: shop/one@v1", "uses: shop/two@v1"),
            ".github/workflows/usual.yml": workflow("uses: actions/checkout@v4", "run: echo ${{ github.sha }}"),
        }
    )
    assert found(repo) == [
        (".github/workflows/all.yml", "review"),
        (".github/workflows/tag.yml", "warn"),
        (".github/workflows/target.yml", "review"),
        (".github/workflows/third.yml", "warn"),
    ]


def test_old_findings_may_move_but_not_multiply(repo):
    repo.base({PATH: workflow(TITLE, "uses: shop/one@v1")})
    moved = ".github/workflows/test.yml"
    repo.commit({PATH: None, moved: workflow("run: make", "uses: shop/one@v2", TITLE.replace("{{ ", "{{"))})
    assert found(repo) == []
    repo.commit({moved: workflow(TITLE, TITLE)})
    assert found(repo) == [(moved, "block")]


def test_an_outsiders_text_is_followed_through_a_variable(repo):
    def step(script, value):
        return f"run: echo {script}\n        env:\n          T: ${{{{ github.event.{value} }}}}"

    repo.commit(
        {
            PATH: workflow(step("${{ env.T }}", "issue.title")),
            ".github/workflows/quoted.yml": workflow(step('"$T"', "issue.title")),
            ".github/workflows/number.yml": workflow(step("${{ env.T }}", "issue.number")),
        }
    )
    assert [one for one in found(repo) if one[1] != "warn"] == [(PATH, "block")]


def test_old_triggers_do_not_excuse_a_new_checkout_or_new_rights(repo):
    checkout = "uses: actions/checkout@v4\n        with:\n          ref: ${{ github.event.pull_request.head.sha }}"
    repo.base({PATH: workflow("run: make", trigger="pull_request_target")})
    widened = workflow(checkout, "run: make", trigger="pull_request_target").replace("{}", "write-all")
    repo.commit({PATH: widened, ".github/workflows/safe.yml": workflow(checkout, "run: make")})
    assert found(repo) == [(PATH, "review")] * 2


def test_a_broken_workflow_is_not_passed_and_hides_no_other(repo):
    repo.commit({PATH: workflow(TITLE), ".github/workflows/broken.yml": "on: [\n", "game/action.yml": "jump: 3\n"})
    assert found(repo) == [(".github/workflows/broken.yml", "review"), (PATH, "block")]
    assert len(repo.check(only="workflows").outcome("workflows")["unexamined"]) == 2


def test_a_scanner_that_dies_is_an_error(repo, tmp_path, monkeypatch):
    repo.commit({PATH: workflow("run: make")})
    (tmp_path / "zizmor").write_text("#!/bin/sh\nexit 3\n")
    (tmp_path / "zizmor").chmod(0o755)
    get_path = sysconfig.get_path
    monkeypatch.setattr(sysconfig, "get_path", lambda name: str(tmp_path) if name == "scripts" else get_path(name))
    assert repo.check("--no-cache", only="workflows").verdict == "error"
