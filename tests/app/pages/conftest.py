"""One browser for all these tests. It is closed after them, since Playwright keeps an event loop running."""

import contextlib
from urllib.parse import urlencode

import pytest

from tests.support.browser import PHONE, WIDE, Browser


@pytest.fixture(scope="package")
def chromium(tmp_path_factory):
    with contextlib.closing(Browser(tmp_path_factory.mktemp("profile"))) as started:
        yield started


@pytest.fixture
def browser(chromium):
    chromium.look_like(WIDE, "light")
    chromium.page.set_default_timeout(60_000)
    yield chromium
    chromium.page.context.clear_cookies()


@pytest.fixture
def visit(app, gate, browser):
    """Lets the App catch up, opens a page as someone, and returns its visible text."""

    def visit(path, login="reviewer"):
        gate.settle()
        app.at_the_browser = login
        browser.open(f"{gate.url}/login?{urlencode({'next': path})}")
        return browser.page.inner_text("main")

    return visit


@pytest.fixture
def look_over(browser, tmp_path):
    """The open page must fit both widths and follow both schemes. Screenshots are left in the test's folder."""
    earlier_violations = browser.policy_violations

    def look_over(name):
        assert browser.policy_violations == earlier_violations
        backgrounds = set()
        for size, scheme in ((PHONE, "light"), (PHONE, "dark"), (WIDE, "dark"), (WIDE, "light")):
            browser.look_like(size, scheme)
            assert browser.evaluate("document.documentElement.scrollWidth") <= size[0], name
            backgrounds.add(browser.evaluate("getComputedStyle(document.body).backgroundColor"))
            browser.screenshot(tmp_path / f"{name}-{size[0]}-{scheme}.png")
        assert len(backgrounds) == 2

    return look_over
