"""A tiny project for the checks that run code."""

import json
import textwrap

SHIPPING = "def shipping(total):\n    if total > 50:\n        return 0\n    return 5\n"
FIXED = SHIPPING.replace("> 50", ">= 50")
DEARER = SHIPPING.replace("return 5", "return 7")


def suite(imports="from shop.price import shipping", **bodies):
    tests = (f"def test_{name}():\n{textwrap.indent(body, '    ')}\n" for name, body in bodies.items())
    return "\n\n".join([f"{imports}\n", *tests])


def policy(**settings):
    return {".prgate/policy.yml": json.dumps(settings)}


def kinds(run, check=None):
    return sorted((finding["severity"], finding["rule"]) for finding in run.findings(check))


def proven(run, check):
    return " ".join(run.outcome(check)["proven"])


SHOP = {
    "shop/__init__.py": "",
    "shop/price.py": SHIPPING,
    "tests/test_price.py": suite(small="assert shipping(10) == 5"),
}
FIX = {"shop/price.py": FIXED, "tests/test_limit.py": suite(limit="assert shipping(50) == 0")}
