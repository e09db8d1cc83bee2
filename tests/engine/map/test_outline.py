"""The map as far as the source alone draws it."""

import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from prgate.code.changes import changed_code
from prgate.engine.map.outline import outline
from prgate.system.git.change import open_change
from tests.support.repo import Repo


def function(name, *lines, parameters="order"):
    return f"def {name}({parameters}):\n" + textwrap.indent("\n".join(lines), "    ") + "\n\n\n"


def steps(name, count=6):
    return function(name, *(f"{name}_{step} = order.{name}({step})" for step in range(count)), "return order")


def mapped(repo, base, head):
    repo.base(base)
    repo.commit(head)
    report = repo.check(only="map").report
    assert sum(report["changes"]["lines"].values()) == report["size"]["added"] + report["size"]["removed"]
    return report["changes"]


def by_title(changes):
    return {entry["name"] or entry["path"]: entry for entry in changes["entries"]}


def test_a_small_edit_of_a_safeguard_comes_before_much_other_logic(repo):
    branches = [f"if order.size > {size}:\n    order.split({size})" for size in range(20)]
    verify = function("verify_token", "return decode(order, check_expiry=True)")
    base = {
        "shop/auth.py": verify,
        "shop/views.py": function("show", "require_permission(order, 'write')", "return order"),
        "shop/tools.py": function("archive", "return order"),
    }
    head = {
        "shop/auth.py": verify.replace("True", "False"),
        "shop/views.py": base["shop/views.py"].replace("write", "read"),
        "shop/tools.py": function("archive", "subprocess.run(['tar', order])"),
        "shop/packing.py": "BOXES = 3\n\n\n" + function("label", "return str(order)") + function("pack", *branches),
        "shop/migrations/0002_size.py": function("up", "order.add('size')") + function("down", "order.drop('size')"),
    }
    entries = by_title(mapped(repo, base, head))
    assert list(entries) == [
        "verify_token",
        "shop/migrations/0002_size.py",
        "archive",
        "show",
        "pack",
        "label",
        "BOXES",
    ]
    assert entries["verify_token"]["reasons"][:2] == ["safeguard", "authentication"]
    reasons = [entries[title]["reasons"][0] for title in ("shop/migrations/0002_size.py", "archive", "show")]
    assert reasons == ["migration", "commands", "permissions"]


def test_comments_messages_and_other_meanings_touch_nothing(repo):
    harmless = function(
        "greet",
        '"""Asks for no password."""',
        "# The secret is to authenticate nobody.",
        "print('Your password is not needed', order.user.login, check_token_limit(order))",
    )
    changes = mapped(repo, {"shop/__init__.py": ""}, {"shop/greeting.py": harmless})
    assert [entry["reasons"] for entry in changes["entries"]] == [["untested"]]
    assert (changes["lines"]["logic"], changes["entries"][0]["lines"]) == (2, 2)


SPLITS = {
    "py": lambda name: steps(name),
    "ts": lambda name: f"export function {name}(n: number) {{\n  const m = n * 2;\n  return {name}Of(m, n);\n}}\n\n",
    "go": lambda name: f"// {name} adds.\nfunc {name}(n int) int {{\n\tm := n * 2\n\treturn {name}Of(m, n)\n}}\n\n",
    "rs": lambda name: f"/// Adds.\npub fn {name}(n: u8) -> u8 {{\n    let m = n * 2;\n    {name}_of(m, n)\n}}\n\n",
    "kt": lambda name: "".join(f"val {name}{line} = {line}\n" for line in range(12)),
}


def test_a_module_split_reads_as_moved_in_any_language(repo):
    names = ("pack", "ship", "bill", "mail", "file")
    base = {f"shop/all.{suffix}": "".join(map(write, names)) for suffix, write in SPLITS.items()}
    head = {f"shop/all.{suffix}": "".join(map(write, names[:3])) for suffix, write in SPLITS.items()}
    head |= {f"shop/post.{suffix}": "".join(map(write, names[3:])) for suffix, write in SPLITS.items()}
    changes = mapped(repo, base, head)
    assert (changes["entries"], changes["lines"]["logic"]) == ([], 0)
    assert {move["destination"] for move in changes["moves"]} == {f"shop/post.{suffix}" for suffix in SPLITS}
    assert {file["language"]: file["tier"] for file in changes["files"]} == {
        "python": 3,
        "typescript": 3,
        "go": 3,
        "rust": 2,
        "kotlin": 1,
    }


def test_an_edit_does_not_hide_in_what_is_mechanical(repo):
    base = {
        "shop/all.py": steps("pack") + steps("ship") + steps("bill"),
        "shop/order.py": function("pay", "check(order)", "charge(order)"),
        "shop/line.js": "function a() { return 1 } function b() { return 2 }\n",
        "tests/test_shop.py": steps("fake") + steps("test_one") + steps("test_two"),
        "deploy.yml": "job:\n  admin:\n    enabled: true\n",
    }
    head = {
        "shop/all.py": steps("pack") + steps("bill"),
        "shop/post.py": steps("ship").replace("(3)", "(30)") + steps("fake"),
        "shop/order.py": function("pay", "charge(order)", "check(order)"),
        "shop/line.js": "function a() { return 9 } function b() { return 2 }\n",
        "tests/test_shop.py": steps("test_one") + steps("test_two"),
        "deploy.yml": "job:\n  admin:\n  enabled: true\n",
    }
    entries = by_title(mapped(repo, base, head))
    assert set(entries) == {"ship", "fake", "pay", "a", "deploy.yml"}
    assert [entries["ship"][key] for key in ("edit", "was", "line", "lines")] == ["moved", "shop/all.py", 5, 2]
    assert entries["fake"]["lines"] == 8


def test_every_line_is_of_one_kind(repo):
    base = {"shop/price.py": function("total", "return sum(order)"), "page.html": "<p>\n<b>Tea</b>\n</p>\n"}
    head = {
        "shop/price.py": function("total", "# Adds up.", "return sum( order )", parameters="order: list"),
        "page.html": "<p>\n  <b>Tea</b>\n</p>\n",
        "src/lib.rs": "#[cfg(test)]\nmod tests {\n    #[test]\n    fn adds() {}\n}\n",
        "tests/test_price.py": "def test_total():\n    assert total([]) == 0\n",
        "uv.lock": "version = 1\n",
        "README.md": "# Shop\n",
    }
    changes = mapped(repo, base, head)
    assert changes["lines"] == {"logic": 0, "tests": 7, "moved": 0, "generated": 1, "inert": 7, "documentation": 1}
    assert changes["entries"] == []


def test_what_has_no_definitions_is_one_entry_and_says_its_tier(repo):
    bundle = "".join(f"function f{number}(){{return {number}}};" for number in range(50))
    head = {"logo.bin": b"\0\1", "app.js": bundle, "broken.py": "def (:\n", "old.py": None, "run.sh": "make\n"}
    changes = mapped(repo, {"old.py": steps("pack") + steps("ship")}, head)
    assert {title: entry["kind"] for title, entry in by_title(changes).items()} == dict.fromkeys(head, "file")
    broken = next(file for file in changes["files"] if file["path"] == "broken.py")
    assert (broken["tier"], broken["unread"]) == (1, "line 1 could not be parsed")
    assert (
        "tier 1, read as text (line 1 could not be parsed): `broken.py`" in repo.check(only="map", format="text").stdout
    )


def test_routes_callers_and_tests_are_told(repo):
    price = function("total", "return sum(order)") + function("refund", "return -order") + function("_tax", "return 1")
    web = "from flask import Flask\n\napp = Flask(__name__)\n\n\n@app.post('/orders')\n" + function(
        "create", "return 1"
    )
    users = "from shop.price import total\n\n\n" + "".join(function(f"use{n}", "return total(order)") for n in range(5))
    base = {
        "shop/__init__.py": "",
        "shop/price.py": price + function("gross", "return _tax(order)"),
        "shop/users.py": users,
        "shop/web.py": web,
        "tests/test_shop.py": function("test_shop", "assert use0([]) == gross(0)", parameters=""),
    }
    edited = base["shop/price.py"].replace("sum(", "max(").replace("-order", "order").replace("return 1", "return 2")
    entries = by_title(
        mapped(repo, base, {"shop/price.py": edited, "shop/web.py": web.replace("return 1", "return 3")})
    )
    assert (entries["create"]["routes"], entries["total"]["callers"]) == (["POST /orders"], 5)
    assert {title: entry["reasons"] for title, entry in entries.items()} == {
        "create": ["public"],
        "total": ["public", "many-callers"],
        "refund": ["public", "untested"],
        "_tax": [],
    }


def test_an_edit_made_in_many_places_is_told_once(repo):
    base = {f"shop/{name}.py": function(name, "return log(order)") for name in ("pack", "ship", "bill")}
    changes = mapped(repo, base, {path: text.replace("log(order)", "log(order, 2)") for path, text in base.items()})
    assert [entry["same_edit_as"] for entry in changes["entries"]] == [None, "bill", "bill"]
    text = repo.check(only="map", format="text").stdout
    assert "the same edit in 2 more places" in text
    assert "ship" not in text


PIECES = [
    *["def a():\n", "def b(x):\n", "class C:\n", "    def m(self):\n", "        return 1\n", "    return x\n", "\n"],
    *["import os\n", "# é\n", '    """Text\n    """\n', "X = 1; Y = 2\n", "(\n", "\r\n", "\f\n", "@wrap\n", "x"],
]
SOURCE = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return Repo(tmp_path_factory.mktemp("outline") / "repo")


@settings(max_examples=25)
@given(SOURCE, SOURCE, SOURCE)
def test_every_changed_line_is_in_one_region_and_changed_logic_is_an_entry(scratch, old, new, other):
    before = scratch.base({"a.py": old, "b.py": ""})
    after = scratch.base({"a.py": new, "b.py": other})
    with open_change(scratch.path, before, after) as change:
        code = changed_code(change)
        drawn = outline(code)
        spans = [span for region in drawn.regions for span in (*region.added, *region.removed)]
        assert sum(last - first + 1 for first, last in spans) == sum(file.changed_lines for file in change.files)
        assert len({entry.id for entry in drawn.entries}) == len(drawn.entries)
        if any(symbol.changes_logic for symbol in code.symbols) and any(file.hunks for file in change.files):
            assert drawn.entries
