"""Headless Chromium, driven by Playwright. It can reach nothing but this machine."""

from playwright.sync_api import sync_playwright

from tests.support.programs import program

WIDE, PHONE = (1200, 800), (375, 700)

_LOOPBACK_ONLY = ("--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
_TIMEOUT_MILLISECONDS = 120_000
_MOST_TAB_STOPS = 200


class Browser:
    """`page` is Playwright's own, for whatever the methods here do not cover."""

    def __init__(self, profile):
        chromium = program("chromium")
        self._playwright = sync_playwright().start()
        self._context = self._playwright.chromium.launch_persistent_context(
            profile, executable_path=chromium, args=_LOOPBACK_ONLY, timeout=_TIMEOUT_MILLISECONDS
        )
        self._context.set_default_timeout(_TIMEOUT_MILLISECONDS)
        self.page = self._context.pages[0]
        self._console = []
        self.page.on("console", lambda message: self._console.append(message.text))

    def close(self):
        self._context.close()
        self._playwright.stop()

    @property
    def policy_violations(self):
        return [text for text in self._console if "Content Security Policy" in text]

    def look_like(self, size, scheme):
        width, height = size
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.emulate_media(color_scheme=scheme)

    def open(self, url):
        self.page.goto(url)

    def evaluate(self, expression):
        return self.page.evaluate(expression)

    def follow(self, label):
        """By keyboard alone."""
        for _ in range(_MOST_TAB_STOPS):
            self.page.keyboard.press("Tab")
            if self.evaluate("document.activeElement.innerText") == label:
                with self.page.expect_navigation():
                    self.page.keyboard.press("Enter")
                return
        raise AssertionError(f"the keyboard does not reach {label!r}")

    def screenshot(self, path):
        # Hiding the caret takes an inline style, which the pages' content security policy forbids.
        self.page.screenshot(path=path, full_page=True, caret="initial")
