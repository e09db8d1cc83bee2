def test_what_could_run_or_deploy_and_is_not_scanned_is_listed(repo):
    repo.base({"README.md": "A shop.\n"})
    repo.switch("change")
    repo.write({"bin/release": "make all\n", "LICENSE": "Free.\n"})
    (repo.path / "settings.py").symlink_to("README.md")
    repo.commit(
        {
            "main.tf": 'resource "a" "b" {}\n',
            "docker-compose.yml": "services: {}\n",
            "deploy/web.yaml": "# The shop.\napiVersion: v1\nkind: Pod\n",
            ".husky/pre-commit": "npm test\n",
            "docs/guide.mdx": "<Chart />\n",
            "docs/logo.svg": "<svg/>\n",
            "paths.pth": "../lib\n",
            "shop.never-seen": "?\n",
            "docs/guide.md": "Buy tea.\n",
            "labels.yaml": "tea: green\n",
            "fly.toml": "app = 'shop'\n",
        }
    )
    repo.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},library")
    repo.git("commit", "-qm", "Add a submodule")
    reasons = {
        ".husky/pre-commit": "its language is unknown",
        "bin/release": "its language is unknown",
        "docs/guide.mdx": "there are no rules for .mdx files",
        "docs/logo.svg": "there are no rules for .svg files",
        "paths.pth": "there are no rules for .pth files",
        "shop.never-seen": "there are no rules for .never-seen files",
        "deploy/web.yaml": "there are no rules for kubernetes",
        "docker-compose.yml": "there are no rules for compose",
        "fly.toml": "there are no rules for deployment",
        "library": "the content of a submodule is not read",
        "main.tf": "there are no rules for terraform",
        "settings.py": "a symbolic link is not followed",
    }
    assert repo.check(only="sast").outcome("sast")["unexamined_reasons"] == reasons
    for format in ("text", "markdown"):
        shown = repo.check(only="sast", format=format).stdout
        assert all(reason in shown for reason in reasons.values())
