import pytest

from prgate.code import calls

PROJECT = {
    "src/shop/__init__.py": "from .price import total\n",
    "src/shop/price.py": "import subprocess as shell\nfrom sqlmodel import text\n\ndef total(prices):\n    return 1\n",
    "src/shop/cart.py": (
        "import shop\n\nclass Cart:\n    def cost(self):\n        return shop.total([])\n\n"
        "    def show(self):\n        return str(self.cost())\n"
    ),
    "src/shop/other.py": "def total():\n    return 0\n\ndef unrelated():\n    # shop.total\n    return total()\n",
    "tests/test_cart.py": "from shop.cart import Cart\n\ndef test_show():\n    assert Cart().show()\n",
    "web/tsconfig.json": '{"compilerOptions": {"paths": {"#lib/*": ["./lib/*"]}}, /* why */}',
    "web/lib/index.mts": "export * from './run.mjs';\nexport { default as Api } from './api';\n",
    "web/lib/run.mts": "export { exec as run } from 'node:child_process';\nexport function start() {}\n",
    "web/lib/api.js": "class Api { get() {} }\nmodule.exports = Api;\n",
    "web/main.ts": "import * as lib from '#lib/index';\nconst { readFile: read } = require('fs').promises;\n",
    "go.mod": "module example.com/shop\n",
    "store/a.go": "package store\nfunc Open() { connect() }\n",
    "store/b.go": "package store\ntype DB struct{}\nfunc connect() {}\nfunc (db *DB) Close() {}\n",
    "main.go": 'package main\nimport (\n"example.com/shop/store"\n"gopkg.in/yaml.v3"\n)\nfunc f() { store.Open() }\n',
}
OWN = {
    ("src/shop/cart.py", "shop.total"): "src/shop/price.py:total",
    ("src/shop/cart.py", "shop.price.total"): "src/shop/price.py:total",
    ("tests/test_cart.py", "Cart.cost"): "src/shop/cart.py:Cart.cost",
    ("web/main.ts", "lib.start"): "web/lib/run.mts:start",
    ("web/main.ts", "lib.Api.get"): "web/lib/api.js:Api.get",
    ("main.go", "store.Open"): "store/a.go:Open",
    ("store/a.go", "DB.Close"): "store/b.go:DB.Close",
}
LIBRARIES = {
    ("src/shop/price.py", "shell.run"): "subprocess.run",
    ("src/shop/cart.py", "shop.price.text"): "sqlmodel.text",
    ("src/shop/cart.py", "eval"): "eval",
    ("src/shop/cart.py", "Cart.unknown"): None,
    ("web/main.ts", "lib.run"): "child_process.exec",
    ("web/main.ts", "read"): "fs.promises.readFile",
    ("main.go", "yaml.Unmarshal"): "gopkg.in/yaml.v3.Unmarshal",
}


def test_names_are_followed_through_imports_aliases_and_re_exports(code_of):
    head = code_of(PROJECT).head
    assert {asked: repr(head.resolve(*asked)) for asked in OWN} == OWN
    assert {asked: head.qualified_name(*asked) for asked in LIBRARIES} == LIBRARIES


def test_calls_lead_to_the_tests_and_past_namesakes(code_of):
    head = code_of(PROJECT).head
    total, show = head.symbol_named("src/shop/price.py", "total"), head.symbol_named("src/shop/cart.py", "Cart.show")
    assert [caller.qualified_name for caller in calls.callers(head, total)] == ["Cart.cost"]
    assert [callee.qualified_name for callee in calls.callees(head, show)] == ["Cart.cost"]
    assert [test.name for test in calls.tests_reaching(head, total)] == ["test_show"]
    assert [caller.name for caller in calls.callers(head, head.symbol_named("store/b.go", "connect"))] == ["Open"]


def test_a_rust_test_in_the_same_file_reaches_its_function(code_of):
    text = (
        "fn one() -> i32 { 1 }\n#[cfg(test)]\nmod tests {\n    #[test]\n    fn is_one() { assert_eq!(one(), 1); }\n}\n"
    )
    head = code_of({"src/lib.rs": text}).head
    assert [test.name for test in calls.tests_reaching(head, head.symbol_named("src/lib.rs", "one"))] == ["is_one"]


def test_a_role_follows_use(code_of):
    check = "def check(got, want):\n    assert got == want\n"
    files = {
        "shop/__init__.py": ("product", ""),
        "shop/rates.py": ("product", "from shop.spec.loader import fetch\nfrom shop.guards import check\n"),
        "shop/spec/__init__.py": ("product", ""),
        "shop/spec/loader.py": ("product", "from .deeper import fetch\n"),
        "shop/spec/deeper.py": ("product", "def fetch(): ...\n"),
        "shop/spec/unused.py": ("test", "def fetch(): ...\n"),
        "shop/guards.py": ("product", check),
        "shop/checks.py": ("test", check),
        "shop/app.py": ("product", "def half(n):\n    assert n > 0\n    return n / 2\n"),
        "tests/test_a.py": ("test", "from shop import app, checks, guards\n"),
        "web/app.ts": ("product", "import { teams } from './fixtures';\n"),
        "web/fixtures/index.ts": ("product", "export const teams = [];\n"),
        "vitest.setup.ts": ("product", "import { vi } from 'vitest';\nimport './tests/server';\n"),
        "tests/server.ts": ("test", "export {};\n"),
        "vendor/a.go": ("vendored", "package a\n"),
        "shop/till.py": ("product", "from shop.vendor import payouts\nfrom shop._vendor import six\n"),
        "shop/vendor/payouts.py": ("product", "from shop.generated import client, invoices, order_pb2\n"),
        "shop/_vendor/six.py": ("vendored", "def wraps(): ...\n"),
        "shop/_vendor/six.LICENSE": ("vendored", "MIT\n"),
        "shop/generated/invoices.py": ("product", "def total(): ...\n"),
        "shop/generated/client.py": ("generated", "# Do not edit.\ndef get(): ...\n"),
        "shop/generated/order_pb2.py": ("generated", "def get(): ...\n"),
        "shop/prices.py": ("product", "# Generated. Do not edit.\n"),
        "web/App.vue": ("product", "<script setup>\nimport Help from './docs/Help.vue'\n</script>\n"),
        "web/docs/Help.vue": ("product", "<script setup>\nimport { z } from '../examples/z'\n</script>\n"),
        "web/examples/z.js": ("product", "export const z = 1;\n"),
        "web/app/api/test/route.ts": ("product", "export function GET() {}\n"),
        "web/app/docs/page.tsx": ("product", "export default function Page() {}\n"),
        "web/app/docs/page.test.tsx": ("test", "export {};\n"),
        "src/main/java/com/example/shop/Cart.java": ("product", "class Cart {}\n"),
        "src/main/java/io/shop/spec/PodSpec.java": ("product", "class PodSpec {}\n"),
        "src/test/java/com/example/shop/Carts.java": ("test", "class Carts {}\n"),
        "examples/one/src/main/java/Demo.java": ("example", "class Demo {}\n"),
        "src/spec/mod.rs": ("product", "pub fn parse() {}\n"),
        "src/tests/mod.rs": ("test", "fn helper() {}\n"),
    }
    code = code_of({}, {path: text for path, (_, text) in files.items()})
    assert {file.path: file.role for file in code.files} == {path: role for path, (role, _) in files.items()}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_as_people_save_it_has_the_same_symbols(code_of, encoding):
    text = "// café\r\nexport function a() {}\r\nexport function b() {}\r\n"
    code = code_of({}, {"a.js": text.encode(encoding)})
    assert [(change.symbol.name, change.symbol.first_line) for change in code.symbols] == [("a", 2), ("b", 3)]
