"""Headless Chromium, driven over its DevTools pipe. It can reach nothing but this machine."""

import base64
import itertools
import json
import os
import select
import signal
import subprocess

from tests.support.programs import program

WIDE, PHONE = (1200, 800), (375, 700)

_OPTIONS = (
    "--headless",
    "--no-sandbox",
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--remote-debugging-pipe",
)
_KEYS = {"Tab": {"windowsVirtualKeyCode": 9}, "Enter": {"windowsVirtualKeyCode": 13, "text": "\r"}}


class Browser:
    def __init__(self, profile):
        # Chromium reads on descriptor 3 and writes on 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1', "sh", program("chromium"), *_OPTIONS]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
        self._process = subprocess.Popen([*command, f"--user-data-dir={profile}"], start_new_session=True, **pipes)
        self._ids, self._unread, self._events, self._session = itertools.count(1), b"", [], {}
        target = self._call("Target.createTarget", url="about:blank")
        self._session = self._call("Target.attachToTarget", **target, flatten=True)
        self._call("Page.enable")
        self._call("Log.enable")

    def close(self):
        with self._process:
            os.killpg(self._process.pid, signal.SIGKILL)

    @property
    def policy_violations(self):
        entries = (event["params"]["entry"] for event in self._events if event["method"] == "Log.entryAdded")
        return [entry["text"] for entry in entries if entry["source"] == "security"]

    def look_like(self, size, scheme):
        self._call(
            "Emulation.setDeviceMetricsOverride", width=size[0], height=size[1], deviceScaleFactor=1, mobile=False
        )
        self._call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def open(self, url):
        self._loading(lambda: self._call("Page.navigate", url=url))

    def evaluate(self, expression):
        answer = self._call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def follow(self, label):
        """By keyboard alone."""
        for _ in range(60):
            self._press("Tab")
            if self.evaluate("document.activeElement.innerText") == label:
                return self._loading(lambda: self._press("Enter"))
        raise AssertionError(f"the keyboard does not reach {label!r}")

    def screenshot(self, path):
        width, height = self.evaluate("[innerWidth, document.documentElement.scrollHeight]")
        clip = {"x": 0, "y": 0, "width": width, "height": height, "scale": 1}
        taken = self._call("Page.captureScreenshot", clip=clip, captureBeyondViewport=True)
        path.write_bytes(base64.b64decode(taken["data"]))

    def _press(self, key):
        for kind in ("keyDown", "keyUp"):
            self._call("Input.dispatchKeyEvent", type=kind, key=key, code=key, **_KEYS[key])

    def _loading(self, start):
        seen = len(self._events)
        start()
        while not any(event["method"] == "Page.loadEventFired" for event in self._events[seen:]):
            self._receive()

    def _call(self, method, **parameters):
        message = {"id": next(self._ids), "method": method, "params": parameters, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        while (answer := self._receive()).get("id") != message["id"]:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def _receive(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], 120)[0], "Chromium does not answer"
            chunk = self._process.stdout.read(1 << 20)
            assert chunk, "Chromium has ended"
            self._unread += chunk
        text, _, self._unread = self._unread.partition(b"\0")
        message = json.loads(text)
        if "method" in message:
            self._events.append(message)
        return message
