"""Calls of changed Python functions, recorded from the base's tests, varied, and compared."""

import textwrap

from tests.support.keys import stripe_key
from tests.support.repo import BY_AGENT
from tests.support.shop import FIX, FIXED, SHOP, kinds, policy, proven, suite


def both_sides(template):
    """`«old¦new»` marks each edit."""
    first, *rest = textwrap.dedent(template).split("«")
    edits = [(*edit.split("¦"), after) for edit, _, after in (piece.partition("»") for piece in rest)]
    return [first + "".join(edit[side] + edit[2] for edit in edits) for side in (0, 1)]


def compare(gate, template, **tests):
    old, new = both_sides(template)
    base = {
        **SHOP,
        "shop/till.py": old,
        "tests/test_till.py": suite("import asyncio\nfrom shop.till import *", **tests),
    }
    return gate("behaviour", base, {"shop/till.py": new})


def said(run):
    return [finding["message"].removesuffix(" No test checks it.") for finding in run.findings()]


def test_each_edit_is_one_finding_with_its_plainest_call(gate):
    source = """
        import time, uuid
        RETRIES = «60¦6»

        def label(name):
            return name.strip().«title¦upper»()

        def place(name):
            return {"id": uuid.uuid4().hex, "at": time.time(), "label": label(name), "retries": RETRIES}

        def free(total):
            return total «>¦>=» 50
    """
    run = compare(gate, source, place="place('green tea')", free="assert not free(10)")
    assert [finding["line"] for finding in run.findings()] == [3, 6, 12]
    assert said(run) == [
        '`place("green tea")["retries"]` was `60` and is `6`.',
        '`label("green tea")` was `"Green Tea"` and is `"GREEN TEA"`. It reaches `place`.',
        "`free(50)` was `False` and is `True`.",
    ]
    assert set(kinds(run)) == {("warn", "call")}


def test_exceptions_state_output_and_what_is_yielded_or_awaited(gate):
    source = """
        class Cart:
            def __init__(self):
                self.items = []

            def add(self, item):
                self.items.«append(item)¦extend([item, item])»

        def check(total):
            if total < 0:
                raise «ValueError¦KeyError»(total)

        def greet():
            print("«Hello¦Hi»")

        def countdown(start):
            yield from range(start, «0¦-1», -1)

        async def fetch(key):
            return key.«lower¦upper»()

        async def stream():
            yield «1¦2»
    """
    streamed = "async def first():\n    return await stream().__anext__()\nasyncio.run(first())"
    run = compare(
        gate,
        source,
        all="Cart().add(1); check(1); greet(); next(countdown(2)); asyncio.run(fetch('a'))",
        stream=streamed,
    )
    assert said(run) == [
        "After `cart.add(1)`, `cart.items` was `[1]` and is `[1, 1]`. That is with the set-up of `test_all`.",
        "`check(-1)` raised `ValueError: -1` and now raises `KeyError: -1`.",
        '`greet()` printed `"Hello\\n"` and now prints `"Hi\\n"`.',
        "`countdown(2)` was `iter([2, 1])` and is `iter([2, 1, 0])`.",
        '`fetch("a")` was `"a"` and is `"A"`.',
        "`stream()` was `iter([1])` and is `iter([2])`.",
    ]


def test_an_object_is_varied_through_the_call_that_made_it(gate):
    source = """
        class Shelf:
            def __init__(self, *sizes):
                self._total = sum(sizes)

            def is_full(self):
                return self._total «>¦>=» 12
    """
    assert said(compare(gate, source, shelf="Shelf(3).is_full()")) == [
        "`Shelf(12).is_full()` was `False` and is `True`."
    ]


def test_a_refactoring_is_quiet_whatever_is_private_or_random(gate):
    source = """
        import os, random, time

        class Stock:
            def __init__(self, names):
                self.«_names = list¦_known = set»(names)

            def has(self, name):
                return name in self.«_names¦_known»

        def _split(text):
            return «text.split()¦tuple(text.split())»

        def words(text):
            return «len(_split(text))¦sum(1 for _ in _split(text))»

        def ticket(name):
            coin = «os.urandom(1)[0] % 2¦ord(os.urandom(1)) & 1»
            return {"coin": coin, "text": f"{name} at {time.time()}", "draw": random.random()}

        def first(items):
            return «items[0]¦next(iter(items))»
    """
    run = compare(gate, source, all="Stock(['tea']).has('tea'); words('a b'); ticket('tea'); first([1, 2])")
    assert run.findings() == []
    assert "calls of `Stock.__init__`, `Stock.has`, `words` and 2 more answer as on the base" in proven(
        run, "behaviour"
    )
    assert run.outcome("behaviour")["unexamined"] == []


def test_calls_are_made_up_where_no_test_reaches_and_the_rest_is_listed(gate):
    source = """
        import dataclasses, functools, unicodedata

        def fold(text: str) -> str:
            return unicodedata.normalize("«NFC¦NFD»", text)

        def fee(total, rate=«2¦3»):
            return total / rate

        @dataclasses.dataclass
        class Settings:
            timeout: int = «60¦6»

        def connect(opener):
            return opener(timeout=«60¦6»)

        «@functools.cache¦@functools.lru_cache(1)»
        def rate():
            return 4
    """
    run = compare(gate, source, settings="Settings()")
    fold, fee, settings = said(run)
    assert "e\\u0301" in fold
    assert fee == "`fee(3)` was `1.5` and is `1.0`."
    assert settings == "`Settings()` was `Settings(timeout=60)` and is `Settings(timeout=6)`."
    assert run.outcome("behaviour")["unexamined_reasons"]["shop/till.py"] == (
        "`connect` not compared: no test reaches it, and no call could be made up; "
        "`rate` compared without the decorators, which changed"
    )


def test_a_varied_call_that_hangs_exits_or_writes_harms_no_later_one(gate):
    source = """
        import os, pathlib

        def rate(level):
            while level == 0:
                pass
            if level == -1:
                os._exit(1)
            if level == 2:
                pathlib.Path("rate.txt").write_text("9")
            if level == 4:
                os.remove("shop/rate.txt")
            return int(pathlib.Path("shop/rate.txt").read_text()) * (level «>¦>=» 1000)
    """
    old, new = both_sides(source)
    tests = suite("from shop.till import rate", rate="assert rate(3) == 0")
    run = gate(
        "behaviour",
        {**SHOP, "shop/till.py": old, "shop/rate.txt": "5", "tests/test_till.py": tests},
        {"shop/till.py": new},
    )
    assert said(run) == ["`rate(1000)` was `0` and is `5`."]


def test_without_a_sandbox_nothing_is_varied(gate, without_sandbox):
    without_sandbox()
    run = gate("behaviour", SHOP, {"shop/price.py": FIXED})
    assert proven(run, "behaviour") == "1 call of `shipping` answers as on the base."
    assert "only the tests' own calls were compared" in run.report["notes"][-1]


def test_a_secret_in_an_answer_is_masked(gate):
    start, end = stripe_key()[:6], stripe_key()[6:]
    source = f"def key():\n    return 'x ' * 40 + {start!r} + ''.join(reversed({end[::-1]!r})) + «'!'¦'?'»\n"
    run = compare(gate, source, key="key()")
    assert "[redacted]" in said(run)[0]
    assert end[-12:] not in run.stdout


def test_what_a_new_test_pins_asks_for_nothing_and_vouches_for_no_other_line(gate):
    old, new = both_sides(
        "def shipping(total):\n    is_free = total «>¦>=» 50\n    fee = «5¦6» * 1\n    return 0 if is_free else fee\n"
    )
    base = {**SHOP, "shop/price.py": old, "tests/test_price.py": suite(small="assert shipping(10)")}
    run = gate("behaviour,unproven-edits", base, {**FIX, "shop/price.py": new})
    assert [(finding["check"], finding["line"]) for finding in run.findings()] == [
        ("behaviour", 3),
        ("unproven-edits", 3),
    ]
    assert proven(run, "behaviour") == "`test_limit` expects `shipping(50)` to be `0`; the base gave `5`."


def test_the_description_and_the_author_decide_what_a_difference_asks_for(repo, python):
    repo.base({**SHOP, **policy(severity={"no-side-effects": "block"})})
    repo.commit({"shop/price.py": FIXED}, BY_AGENT)
    silent, naming = (
        repo.check("--run-tests", "--python", python, only="behaviour", description=text)
        for text in ("Tidy up.", "`shipping` is now free at fifty.")
    )
    assert kinds(silent) == [("review", "call")]
    assert said(silent)[0].endswith("No test checks it, and the description does not mention it.")
    assert naming.findings() == []
    assert "`shipping(50)` was `5` and is `0`. The description names it." in naming.report["notes"]


def test_a_broken_environment_is_listed_and_holds_nothing_up(gate):
    run = gate("behaviour", {**SHOP, "conftest.py": "import not_installed"}, {"shop/price.py": FIXED})
    assert (run.verdict, proven(run, "behaviour")) == ("pass", "")
    assert "No module named 'not_installed'" in run.outcome("behaviour")["unexamined_reasons"]["shop/price.py"]
