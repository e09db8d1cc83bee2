import pytest
from hypothesis import given
from hypothesis import strategies as st

from prgate.code.parsing import parse

CHECK = "unresolved-names"
CART = """\
import enum
from dataclasses import dataclass

class Size(enum.StrEnum):
    SMALL = "s"

class Base:
    def clear(self): ...

class Cart(Base):
    def __init__(self):
        self.items, self.owner = [], None

    def add(self, item):
        self.items.append(item)

@dataclass
class Line:
    price: int

def new_cart() -> Cart:
    return Cart()
"""
SHOP = {"shop/__init__.py": "", "shop/price.py": "def total(prices):\n    return sum(prices)\n", "shop/cart.py": CART}
WITH_CART = "from shop.cart import Cart, Line, Size, new_cart\n"
FIXTURE = "import pytest\n@pytest.fixture\ndef cart():\n    made = Cart()\n    yield made\n"

INVENTED = {
    WITH_CART + FIXTURE + "@pytest.mark.usefixtures('cart')\ndef test_it(cart):\n    cart.pay()": "no attribute `pay`",
    "from shop.price import totals": "`shop.price` has no `totals`. Did you mean `total`?",
    "from shop.prices import total": "no module `shop.prices`. Did you mean `price`?",
    "import shop.tax": "no module `shop.tax`",
    "from .price import totals": "has no `totals`",
    "from . import tax": "`shop` has no `tax`",
    "def f():\n    from shop.price import totals": "has no `totals`",
    "try:\n    from shop.price import totals\nexcept ImportError:\n    totals = None": "has no `totals`",
    "import shop.price\nshop.price.totals([])": "has no `totals`",
    "from shop import price as p\ndef f():\n    return p.totals([])": "has no `totals`",
    WITH_CART + "def f():\n    cart = Cart()\n    cart.add_item(1)": "`Cart` has no attribute `add_item`",
    WITH_CART + "Line(1).prize": "Did you mean `price`?",
    WITH_CART + "Size.LARGE": "`Size` has no attribute `LARGE`",
    WITH_CART + "def f(cart: Cart):\n    cart.empty()": "no attribute `empty`",
    WITH_CART + "new_cart().empty()": "no attribute `empty`",
    WITH_CART + FIXTURE + "def test_it(cart):\n    cart.empty()": "no attribute `empty`",
    WITH_CART
    + "class T:\n    def setUp(self):\n        self.c = Cart()\n    def f(self):\n        self.c.pay()": "`pay`",
    "class Till:\n    def open(self):\n        self.unlock()": "`Till` has no attribute `unlock`",
    "from unittest.mock import patch\n@patch('shop.price.totals')\ndef f(): ...": "cannot be patched",
    "def f(mocker):\n    mocker.patch('shop.cart.Cart.pay')": "no attribute `pay`, so it cannot be patched",
    WITH_CART + "from unittest import mock\nmock.patch.object(Cart, 'pay')": "cannot be patched",
    "from shop import price\ndef f(monkeypatch):\n    monkeypatch.setattr(price, 'tax', 1)": "cannot be patched",
    "def tax(): ...\n__all__ = ['tax', 'vat']": "no `vat`, which `__all__` lists",
    "import pydantic\nclass Order(pydantic.BaseModel):\n    id: int\nOrder().model_dump(), Order().uid": "`uid`",
    "def f(prices):\n    return sum(price)": "`price` is not defined or imported. Did you mean `prices`?",
    "\ufefffrom shop.price import (\r\n\ttotals,\r\n)": "has no `totals`",
}

SOUND = [
    "import requests\nfrom yaml import anything\nrequests.whatever",
    "from shop import cart, price\nprice.total, price.__doc__, cart.enum.Enum",
    "from shop.starred import total",
    "from shop.lazy import currency",
    "from shop.made import anything",
    "from shop.late import RATE",
    "from shop.loaded import Cart, Basket",
    "from shop import _quick",
    "class Batch: ...\ndef start(orm):\n    orm.map_imperatively(Batch, 1)\nBatch().sku",
    "def log(f):\n    def g(self):\n        self.seen = 1\nclass A:\n    @log\n    def f(self): ...\nA().seen",
    WITH_CART + FIXTURE + "@pytest.mark.parametrize('cart, n', [])\ndef test_it(cart, n):\n    cart.empty()",
    "class TestAll:\n    def test_it(self, cls):\n        cls().size",
    "class Window:\n    def f(self):\n        return self.wide\nw = Window()\nw.wide, w.high = 1, 2",
    "class Entry: ...\ndef tag(entry):\n    entry.__dict__.setdefault('job', 1)\nEntry().job",
    "from shop._version import version\nfrom shop.orders_pb2 import Order\nfrom shop.ignored import x",
    "from shop.fast import add",
    "from docker import from_env\nimport docker.errors\ndocker.client",
    "from alembic import op",
    "from requests import ConnectionError\nclass Down(ConnectionError): ...\nDown().response",
    "from orm import BaseModel\nclass Order(BaseModel): ...\nOrder.objects",
    "from shop import cart\ndef test_it():\n    cart.Cart.assert_called_once()",
    WITH_CART + "def f(fields):\n    made = Cart()\n    setattr(made, *fields)\n    return made.colour",
    "from google.cloud import storage\nimport google.cloud.logging",
    "from shop._rust import Decimal",
    "import abc\nclass Payable(metaclass=abc.ABCMeta): ...\nPayable.register(int)",
    WITH_CART + "Cart().clear(), Cart().owner, Line(1).price, Size.SMALL.value, Size.SMALL.upper()",
    WITH_CART + "def f(other):\n    cart = Cart()\n    cart = other\n    cart.anything",
    WITH_CART + "def f(cart: Cart):\n    if hasattr(cart, 'gift'):\n        cart.gift",
    WITH_CART + "def f():\n    cart = Cart()\n    cart.note = 1\n    return cart.note",
    WITH_CART + "class Gift(Cart):\n    def wrap(self): ...\ndef f(cart: Cart):\n    cart.wrap()",
    WITH_CART + "import pytest\nwith pytest.raises(AttributeError):\n    Cart().gone",
    "import pytest\nwith pytest.raises(ImportError):\n    from shop.price import gone",
    "from flask import Flask\nclass App(Flask):\n    def f(self):\n        self.run()",
    "class Bag:\n    def __init__(self, **k):\n        self.__dict__.update(k)\nBag(a=1).a",
    "class PaysMixin:\n    def pay(self):\n        return self.balance",
    "class Job:\n    def run(self):\n        self.step()\nclass Print(Job):\n    def step(self): ...",
    "from unittest.mock import patch\npatch('shop.price.open'), patch('shop.price.new', create=True)",
    "def f(client):\n    client.patch('shop.price.nothing')",
    "def f(price):\n    return [price.x for price in price], (n := 1), n, lambda k: k.y",
    "from os.path import *\ndef f():\n    return join('a')",
    "def f():\n    try:\n        return execfile\n    except NameError as error:\n        return error",
    "def f(x):\n    match x:\n        case [first, *rest] | {'a': first, **rest}:\n            return first, rest",
]


def findings(repo):
    return repo.check(only=CHECK).findings()


def test_invented_python_names_block(repo):
    repo.base(SHOP)
    repo.commit({f"shop/use{index}.py": source + "\n" for index, source in enumerate(INVENTED)})
    found = {finding["path"]: finding for finding in findings(repo)}
    for index, (source, message) in enumerate(INVENTED.items()):
        assert message in found.get(f"shop/use{index}.py", {}).get("message", ""), source
    assert {finding["severity"] for finding in found.values()} == {"block"}


def test_what_exists_or_may_exist_stays_quiet(repo):
    repo.base(
        {
            **SHOP,
            ".gitignore": "shop/ignored.py\n",
            "requirements.txt": "alembic>=1\n",
            "alembic/__init__.py": "",
            "google/cloud/shop/__init__.py": "",
            "shop/_rust/__init__.pyi": "class Decimal: ...\n",
            "docker/Dockerfile": "FROM scratch\n",
            "shop/starred.py": "from .price import *\n",
            "shop/lazy.py": "def __getattr__(name):\n    return name\n",
            "shop/made.py": "globals().update(anything=1)\n",
            "shop/late.py": "def load():\n    global RATE\n    RATE = 1\n",
            "shop/loaded.py": "import lazy\nm = lazy.attach(__name__, ['Cart'])\nlazy.alias(Cart='Basket')\n",
            "shop/_quickmodule.c": "",
            "examples/redis/__init__.py": "",
            "shop/fast.pyx": "def add(): pass\n",
        }
    )
    repo.commit({"examples/redis/tasks.py": "from redis import Redis\n"})
    repo.commit({f"shop/use{index}.py": source + "\n" for index, source in enumerate(SOUND)})
    assert [(finding["source"], finding["message"]) for finding in findings(repo)] == []


@pytest.mark.parametrize(
    ("user", "change", "message"),
    [
        (
            "from shop.price import total",
            {"shop/price.py": "def basket_total(prices):\n    return sum(prices)\n"},
            "This change takes it away. Did you mean `basket_total`?",
        ),
        (WITH_CART + "def f():\n    Cart().clear()", {"shop/cart.py": CART.replace("clear", "empty")}, "`clear`"),
        ("def f(mocker):\n    mocker.patch('shop.cart.enum')", {"shop/cart.py": "x = 1\n"}, "cannot be patched"),
        ("from shop.price import total", {"shop/price.py": None, "shop/prices.py": SHOP["shop/price.py"]}, "`prices`"),
        ("import helpers", {"helpers.py": None}, "no module `helpers`"),
        ("try:\n    import shop.price\nexcept ImportError:\n    pass", {"shop/price.py": None}, "`shop.price`"),
    ],
)
def test_an_untouched_user_left_behind_blocks(repo, user, change, message):
    repo.base({**SHOP, "helpers.py": "x = 1\n", "tests/test_use.py": user + "\n"})
    repo.commit(change)
    [finding] = findings(repo)
    assert (finding["path"], finding["severity"]) == ("tests/test_use.py", "block")
    assert message in finding["message"]


def test_a_caller_left_behind_in_the_same_file_blocks(repo):
    caller = "\n\ndef receipt():\n    return total([])\n"
    repo.base({"price.py": "def total(prices): ...\n" + caller})
    repo.commit({"price.py": "def grand_total(prices): ...\n" + caller})
    assert [finding["line"] for finding in findings(repo)] == [5]


def test_a_deleted_import_that_is_still_used_blocks(repo):
    user = "import os\n\n\ndef f():\n    return os.sep\n"
    repo.base({"paths.py": user})
    repo.commit({"paths.py": user.replace("import os\n", "")})
    assert [finding["message"] for finding in findings(repo)] == [
        "`os` is not defined or imported. This change takes it away."
    ]


def test_a_moved_file_breaks_its_relative_imports(repo):
    repo.base({**SHOP, "shop/receipt.py": "from .price import total\n", "shop/paper/__init__.py": ""})
    repo.commit({"shop/receipt.py": None, "shop/paper/receipt.py": "from .price import total\n"})
    assert [finding["message"] for finding in findings(repo)] == ["There is no module `shop.paper.price`."]


def test_an_old_fault_is_new_only_when_copied_or_hidden(repo):
    broken = "from shop.price import {}\n".format
    repo.base({**SHOP, "shop/a.py": broken("moved") + "x = 1\n", "shop/b.py": broken("copied") + broken("hidden")})
    repo.commit(
        {
            "shop/a.py": "x = 1\n",
            "shop/b.py": broken("copied") + f"try:\n    {broken('hidden')}except ImportError:\n    pass\n",
            "shop/c.py": broken("moved") + broken("copied"),
        }
    )
    assert [(finding["path"], finding["line"]) for finding in findings(repo)] == [("shop/b.py", 3), ("shop/c.py", 2)]


def test_other_roots_are_found_and_twins_are_not_confused(repo):
    repo.base(
        {
            "packages/till/pyproject.toml": "[project]\nname = 'till'\n",
            "packages/till/src/till/__init__.py": "def ring(): ...\n",
            "scripts/common.py": "a = 1\n",
            "tools/common.py": "b = 1\n",
        }
    )
    repo.commit(
        {"scripts/run.py": "import sys\nsys.path.insert(0, 'tools')\nfrom common import b\nfrom till import rung\n"}
    )
    assert [finding["message"] for finding in findings(repo)] == [
        "The module `till` has no `rung`. Did you mean `ring`?"
    ]


def test_an_optional_module_is_a_warning_and_an_unparsed_file_is_listed(repo):
    repo.base({**SHOP, "shop/user.py": "from shop.price import total\n"})
    optional = "try:\n    from shop.extras import gift\nexcept ImportError:\n    gift = None\n"
    repo.commit({"shop/gift.py": optional, "shop/price.py": "def (:\n"})
    run = repo.check(only=CHECK)
    assert [finding["severity"] for finding in run.findings()] == ["warn"]
    assert run.outcome(CHECK)["unexamined"] == ["shop/price.py"]


WEB = {
    "web/price.ts": "export function total() {}\nexport const { a, b: c } = {} as any;\nexport type Money = number;\n",
    "web/cart/index.ts": "export * from '../price';\nexport * as all from '../price';\nexport default class {}\n",
    "web/old.js": "module.exports = { anything: 1 };\n",
    "web/wide.ts": "export * from 'lodash';\n",
    "web/style.css": "",
    "web/Button.ios.tsx": "export const Button = () => <b/>;\n",
    ".gitignore": "compiled/\n",
}


def test_relative_script_imports(repo):
    broken = {
        "import { total } from './prices';": "`./prices` matches no file. Did you mean `price`?",
        "import {\n  totals,\n} from './price.js';": "no export `totals`. Did you mean `total`?",
        "import price from './price';": "no default export",
        "export { tax } from './cart';": "no export `tax`",
        "const x = require('./tax');": "matches no file",
        "await import('../tax');": "matches no file",
        "vi.mock('./tax');": "matches no file",
    }
    sound = """
        import Cart, { total, all, a, c, type Money } from './cart';
        import { anything } from './old';
        import { map } from './wide';
        import { Button } from './Button';
        import text from './price.ts?raw';
        import './style.css';
        import made from './compiled/thing';
        import types from './$types';
        import react from 'react';
        jest.mock('./virtual', () => ({}), { virtual: true });
        (function (require, module) { require('./bundled'); })();
        // import gone from './gone';
        const example = "import gone from './gone'";
    """
    repo.base(WEB)
    repo.commit({"web/sound.ts": sound, **{f"web/use{index}.ts": source for index, source in enumerate(broken)}})
    found = findings(repo)
    assert len(found) == len(broken)
    for finding, message in zip(found, broken.values(), strict=True):
        assert message in finding["message"]


@pytest.mark.parametrize("change", [{"web/price.ts": "export function sum() {}\n"}, {"web/price.ts": None}])
def test_a_script_left_behind_blocks(repo, change):
    repo.base({"web/price.ts": WEB["web/price.ts"], "web/use.ts": "import { total as t, } from './price';\n"})
    repo.commit(change)
    assert [finding["path"] for finding in findings(repo)] == ["web/use.ts"]


@given(
    st.lists(st.sampled_from(["import ", "export ", "{", "}", "*", " from ", "'./a'", "b", "(", ")", ";", "const "]))
)
def test_any_script_yields_only_its_relative_imports(pieces):
    assert {imported.module for imported in parse("".join(pieces), "typescript").imports} <= {"./a"}


def test_a_variable_given_another_class_breaks_lines_that_did_not_change(repo):
    user = WITH_CART + "def f():\n    thing = Cart()\n    print()\n    thing.add(1)\n"
    repo.base({**SHOP, "shop/use.py": user})
    repo.commit({"shop/use.py": user.replace("Cart()", "Line(1)")})
    assert [finding["line"] for finding in findings(repo)] == [5]


def test_a_removed_module_is_one_finding_with_all_its_places(repo):
    users = {f"shop/use{n}.py": "from shop.price import total\n" for n in range(3)}
    scripts = {"web/a.ts": "import { b } from './lib/b';\n", "web/lib/c.ts": "import { b } from './b.js';\n"}
    repo.base({**SHOP, **users, **scripts, "web/lib/b.ts": "export const b = 1;\n"})
    repo.commit({"shop/price.py": None, "web/lib/b.ts": None})
    python, script = sorted(findings(repo), key=lambda finding: finding["path"])
    assert "It is used 3 times in 3 files" in python["message"]
    assert [python["path"], *(step["path"] for step in python["trace"])] == list(users)
    assert [script["path"], *(step["path"] for step in script["trace"])] == list(scripts)


def test_an_importer_in_newer_syntax_is_not_left_behind_unseen(repo):
    repo.base({**SHOP, "shop/use.py": "from shop.price import total\n\nprint $ future\n"})
    repo.commit({"shop/price.py": "def amount(prices):\n    return sum(prices)\n"})
    run = repo.check(only=CHECK)
    assert [(finding["path"], finding["line"]) for finding in run.findings()] == [("shop/use.py", 1)]
    assert "shop/use.py" in "".join(run.outcome(CHECK)["unexamined"])


def test_a_loose_annotation_does_not_prove_a_method_missing(repo):
    kinds = "class Voucher:\n    def redeem(self): ...\n    def add(self): ...\n"
    repo.base({**SHOP, "shop/voucher.py": kinds, "shop/old.py": WITH_CART + "new_cart().add(1)\n"})
    repo.commit({"shop/use.py": WITH_CART + "new_cart().redeem()\n"})
    assert findings(repo) == []
    repo.commit({"shop/cart.py": CART.replace("def add(", "def put(")})
    assert [finding["path"] for finding in findings(repo)] == ["shop/old.py"]


def test_a_module_among_templates_is_source_once_the_product_imports_it(repo):
    broken = "from shop.price import totals\n"
    repo.base({**SHOP, "shop/use.py": "from shop.templates import used\n", "shop/templates/used.py": ""})
    repo.commit({"shop/templates/used.py": broken, "shop/templates/unused.py": broken})
    assert [finding["path"] for finding in findings(repo)] == ["shop/templates/used.py"]


def test_code_that_the_product_imports_is_examined_whatever_its_folder_is_called(repo):
    repo.base({"app.py": "from vendor import tax\n", "vendor/__init__.py": "", "vendor/tax.py": ""})
    repo.commit({"vendor/tax.py": "def rate():\n    return invented()\n"})
    assert [finding["path"] for finding in repo.check(only="unresolved-names").findings()] == ["vendor/tax.py"]


def test_a_dependency_may_share_a_namespace_but_not_a_package(repo):
    manifest = "[project]\nname = 'shop'\ndependencies = ['shop-core', 'mail-core']\n"
    repo.base({"pyproject.toml": manifest, "src/shop/shop.py": "", "src/mail/__init__.py": ""})
    repo.commit({"src/shop/cart.py": "from shop.core import Money\nfrom mail.core import send\nimport shop.shop\n"})
    assert [finding["line"] for finding in repo.check(only="unresolved-names").findings()] == [2]
