import subprocess
import sys

import requests

from prgate.app.settings import read_settings
from tests.support.app_in_process import agents_pull
from tests.support.life_cycle import DESCRIPTION, FIXED, FLAWED

MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>'
CLAUDE = "Export the stock\n\nCo-Authored-By: Claude Opus 4.5 <noreply@anthropic.com>"


def test_every_page_in_a_browser(app, gate, shop, browser, look_over):
    merged = agents_pull(shop, {"export.py": FLAWED}, title="Export the stock as JSON", message=CLAUDE)
    gate.settle()
    first_commit = merged.head
    merged.push({"export.py": FIXED})
    merged.review("reviewer")
    gate.settle()
    app.click(merged, "owner")
    gate.settle()
    merged.merge("third")
    long_path = "docs/" + "very-long-" * 12 + ".md"
    hostile = {"<b>bold.txt": MARKUP + " shell=True\n", "export.py": FIXED + "\nA = 1\n", long_path: "Text\n"}
    agents_pull(shop, hostile, title=MARKUP, body=DESCRIPTION.replace("by hand", f"`{MARKUP}`"))
    agents_pull(shop, {"export.py": FIXED + "\nB = 2\n", "CODEOWNERS": "* @third\n"}, title="Sort the export by item")
    shop.open_pull("third", {"README.md": "# The shop\n"}, title="Name the shop")
    gate.settle()

    app.at_the_browser = "reviewer"
    browser.open(gate.url)
    browser.follow("Sign in with GitHub")
    browser.follow("Sort the export by item")
    assert "For the approver" in browser.evaluate("document.body.innerText")
    pages = {
        "queue": ("/", MARKUP),
        "hostile": ("/repos/acme/shop/pulls/2", MARKUP),
        "merged": (f"/record?commit={merged.merge_commit[:8]}", "Owner: @owner · Approved by: @reviewer"),
        "earlier": ("/repos/acme/shop/pulls/1?entry=1", "This is an earlier verdict"),
        "trends": ("/trends", "Of 4 pull requests, 2 (50%) failed at first."),
        "record": ("/record", "Export the stock as JSON"),
    }
    for name, (path, text) in pages.items():
        browser.open(gate.url + path)
        assert text in browser.evaluate("document.body.innerText")
        assert browser.evaluate("document.querySelectorAll('script, img, b').length") == 0
        look_over(name)
    browser.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))")
    assert browser.evaluate("typeof ran") == "undefined"
    browser.open(f"{gate.url}/record?commit={first_commit}")
    browser.follow("Sign out")
    assert "Sign in with GitHub" in browser.evaluate("document.body.innerText")


def test_setup_registers_the_app_and_writes_settings_that_work(app, browser, tmp_path, monkeypatch):
    monkeypatch.setenv("PRGATE_URL", "https://prgate.example.com/")
    command = [sys.executable, "-m", "prgate", "serve", "--setup", "--org=acme", "--port=0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as setup:
        try:
            address = setup.stdout.readline().split()[1]
            assert requests.get(address.partition("?")[0] + "/done?code=1&state=guess").status_code == 404
            browser.open(address)
            browser.screenshot(tmp_path / "setup.png")
            browser.follow("Continue on GitHub")
            browser.follow("Create GitHub App")
            assert "The App is registered" in browser.evaluate("document.body.innerText")
            assert setup.wait(60) == 0
        finally:
            setup.kill()
    assert app.manifest["hook_attributes"]["url"] == "https://prgate.example.com/webhook"
    assert [scope for scope, level in app.manifest["default_permissions"].items() if level != "read"] == [
        "checks",
        "pull_requests",
    ]
    written = tmp_path / "prgate.env"
    assert written.stat().st_mode & 0o777 == 0o600
    for line in written.read_text().splitlines():
        monkeypatch.setenv(*line.split("=", 1))
    settings = read_settings()
    assert (settings.app_id, settings.private_key, settings.server_url) == (app.id, app.private_key, app.hub.url)
    assert "prgate.env exists" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr
