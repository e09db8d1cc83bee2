import json

CELL = {
    "cell_type": "code",
    "source": ["%pip install requests\n", "import requests\n", "requests.get(a, verify=False)"],
}
SCRIPT = "<p>Hello</p>\n<script{}>\ndocument.body.innerHTML = location.hash;\n</script>\n"
FILES = {
    "web/Page.vue": SCRIPT.format(' setup lang="ts"'),
    "web/Page.svelte": SCRIPT.format(""),
    "web/page.html": SCRIPT.format(""),
    "etl/load.ipynb": json.dumps({"cells": [CELL]}, indent=1),
}


def test_the_code_in_a_page_or_a_notebook_is_scanned_on_its_own_line(repo):
    repo.base({})
    repo.commit({**FILES, "etl/corrupted.ipynb": "{"})
    run = repo.check(only="sast")
    blocks = [finding for finding in run.findings() if finding["severity"] == "block"]
    assert {finding["path"]: finding["line"] for finding in blocks} == {**dict.fromkeys(FILES, 3), "etl/load.ipynb": 8}
    assert run.outcome("sast")["unexamined"] == ["etl/corrupted.ipynb"]
