def found(repo):
    return sorted((one["path"], one["severity"]) for one in repo.check(only="suppressions").findings())


def test_scanners_need_review_and_linters_a_warning(repo):
    scanners = {
        "a.py": "run(x)  #NOSEC B602\n",
        "b.py": "run(x)  # type: ignore # noqa: E501, S602\n",
        "c.ts": "// nosemgrep: some.rule\nrun(x);\n",
        "d.go": "package d\n\nvar x = run() //nolint:gosec\n",
        "e.yml": "key: value  # gitleaks:allow\n",
        "f.js": "/* eslint-disable no-eval */\n",
        "i.py": "run(x)  # checked by hand, nosemgrep\n",
        "bandit.yml": "skips: [B602]\n",
        "src/.semgrepignore": "# Slow\nsrc/\n",
        "pyproject.toml": '[tool.bandit]\nskips = ["B602"]\n',
    }
    linters = {
        "g.py": "import a  # noqa: F401\nb = 1  # type: ignore[x]\nassert b  # noqa: S101\n",
        "h.tsx": "const a = <b>{/* @ts-ignore */}</b>;\n",
    }
    repo.commit(scanners | linters)
    expected = [(path, "review") for path in scanners] + [(path, "warn") for path in [*linters, "b.py"]]
    assert found(repo) == sorted(expected)


def test_talk_of_suppressions_is_quiet(repo):
    repo.commit(
        {
            "a.py": 'MARK = "# nosec"\n"""\nx  # nosec\n"""\n# Bandit honours `# nosec`.\n# nosecone, nanosec\n',
            "b.js": "const mark = `\n// nosemgrep\n`;\n",
            "c.yml": 'example: "x  # nosec"\n',
            "policies/bandit.yml": "B103:\n  words: [chmod]\n",
            "README.md": "x  # nosec\n",
            ".github/workflows/zizmor.yml": "on: push\n",
        }
    )
    assert found(repo) == []


def test_old_ones_may_move_but_not_widen_or_multiply(repo):
    repo.base({"a.py": "run(a, b)  # nosec B602\nload(c)  # nosec B301\n", ".semgrepignore": "a/\nb/\nc/\n"})
    repo.commit(
        {"a.py": "run(  # nosec B602\n    a,\n)\n", "b.py": "load(c) # nosec B301\n", ".semgrepignore": "b/\na/\n"}
    )
    assert found(repo) == []
    repo.commit({"a.py": "run(a, b)  # nosec\n", "c.py": "load(c) # nosec B301\n"})
    assert found(repo) == [("a.py", "review"), ("c.py", "review")]


def test_a_long_run_of_comments_hides_no_marker(repo):
    repo.commit({"a.py": "# A line.\n" * 300 + "# nosemgrep\nrun(a)\n"})
    assert found(repo) == [("a.py", "review")]
