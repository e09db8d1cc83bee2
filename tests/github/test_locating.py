import pytest

from prgate.github.locating import api_url_of, locate_pull, parse_clone_url
from prgate.model.errors import PrgateError
from tests.support.repo import prgate


@pytest.mark.parametrize(
    ("url", "server"),
    [
        ("https://github.com/acme/shop.js.git", "https://github.com"),
        ("https://me:pw@GitHub.com/acme/shop.js/", "https://github.com"),
        ("git@github.com:acme/shop.js.git", "https://github.com"),
        ("ssh://git@ssh.github.com:443/acme/shop.js", "https://github.com"),
        ("https://git.example.com:8443/acme/shop.js", "https://git.example.com:8443"),
    ],
)
def test_clone_addresses(url, server):
    assert parse_clone_url(url) == (server, "acme/shop.js")


@pytest.mark.parametrize("url", ["", "/srv/acme/shop", "../acme/shop", "mirrors/acme/shop", "file:///acme/shop"])
def test_a_folder_is_not_a_server(url):
    assert parse_clone_url(url) is None


def test_each_kind_of_server_has_its_api(hub):
    assert api_url_of("https://github.com") == "https://api.github.com"
    assert api_url_of("https://acme.ghe.com") == "https://api.acme.ghe.com"
    assert api_url_of("https://git.example.com") == "https://git.example.com/api/v3"
    assert api_url_of(hub.url) == hub.api_url


def test_a_token_is_not_sent_to_a_server_that_it_is_not_for(hub, monkeypatch, tmp_path):
    monkeypatch.setenv("GITHUB_SERVER_URL", f"{hub.url}/elsewhere")
    with pytest.raises(PrgateError, match="there is no token for 127"):
        locate_pull(f"{hub.url}/acme/shop/pull/1", tmp_path)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["--pr", "main"], "'main' is neither"),
        (["--pr", "1"], "no remote named upstream or origin"),
        (["--pr", "1", "--head", "main"], "cannot go with --head"),
        (["--save-pull", "pull.json"], "--save-pull needs --pr"),
    ],
)
def test_misuse_of_pr_is_named(hub, repo, arguments, complaint):
    run = prgate("check", "--repo", repo.path, *arguments)
    assert (run.status, complaint in run.stderr) == (2, True), run.stderr
