import ast
import json
import random

import pytest

from prgate.code.embedded import embedded_source


def lines_of(path, text):
    lines = embedded_source(path, text).text.split("\n")
    return {number: line.strip() for number, line in enumerate(lines, 1) if line.strip()}


def notebook(*cells, language="python", indent=1):
    records = [
        {"cell_type": kind, "outputs": [{"text": ["eval(shown)\n"]}], "source": source} for kind, source in cells
    ]
    return json.dumps({"cells": records, "metadata": {"kernelspec": {"language": language}}}, indent=indent)


def test_the_scripts_of_a_component_keep_their_lines():
    text = '<template>\n<p>{{ a }}</p>\n</template>\n<script setup lang="ts">\nconst a: string = "<b>";\n</script>\n'
    assert lines_of("a.vue", text) == {5: 'const a: string = "<b>";'}
    assert embedded_source("a.vue", text).suffix == ".ts"


def test_astro_keeps_code_in_its_front_matter():
    assert lines_of("a.astro", "---\nconst a = 1;\n---\n<p>{a}</p>\n") == {2: "const a = 1;"}


def test_only_scripts_that_a_browser_runs_are_code():
    text = """<!-- <script>old()</script> -->
<script type="application/json">{"a": 1}</script><![odd]>
<p title="<!--"><SCRIPT>one()</SCRIPT><script type="module">two()</script>
<script>unclosed()"""
    assert lines_of("a.html", text) == {3: "one();two()", 4: "unclosed()"}


def test_what_a_server_fills_in_becomes_a_name():
    text = "<script>\n{% if a %}\nshow({{ a|tojson }}, <%= b %>);\n{% endif %}\n</script>"
    assert lines_of("a.html", text) == {3: "show(_, _);"}


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.html", "<p>Hello</p>"),
        ("a.md", "<script>a()</script>"),
        ("a.ipynb", notebook(("code", ["x <- 1"]), language="R")),
    ],
)
def test_a_file_may_hold_no_source(path, text):
    assert embedded_source(path, text) is None


def test_a_notebooks_code_stands_on_the_lines_of_the_file():
    text = notebook(
        ("markdown", ["# eval(prose)"]), ("code", ["import os\n", "\n", "os.system(a)"]), ("code", ["b = 1\n"])
    )
    found = lines_of("a.ipynb", text)
    assert list(found.values()) == ["import os", "os.system(a)", "b = 1"]
    assert all(code in text.split("\n")[number - 1] for number, code in found.items())


@pytest.mark.parametrize("indent", [1, None])
def test_magics_leave_python_that_parses(indent):
    magics = "%matplotlib inline\nif a:\n    !pip install \\\n  -U b\nfiles = !ls\nos.path?\n%time run(a\n  % b)"
    text = notebook(
        ("code", magics), ("code", ["%%bash\n", "echo $A"]), ("code", ["%%time\n", "last()"]), indent=indent
    )
    code = ast.unparse(ast.parse(embedded_source("a.ipynb", text).text))
    assert code.endswith("files = get_ipython()\nget_ipython()\nrun(a % b)\nlast()")


@pytest.mark.parametrize("text", ["{", "[]", '{"cells": [{"cell_type": 1}]}', "[" * 5000])
def test_a_corrupted_notebook_is_named_as_such(text):
    with pytest.raises(ValueError, match="not a notebook"):
        embedded_source("a.ipynb", text)


def test_any_page_keeps_a_scripts_line():
    pieces = ["<p>", "</p>", "\n", "{{ a\n}}", "{% b %}", "<!-- c\n-->", "<script>d()\n</script>", "é", "<br/>", "&amp"]
    chance = random.Random(1)
    for _ in range(200):
        before = "".join(chance.choices(pieces, k=12))
        assert lines_of("a.html", f"{before}<script>last()</script>")[before.count("\n") + 1].endswith("last()")
