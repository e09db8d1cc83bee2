"""Turns templates into responses that no browser will run, frame or keep."""

import time
from datetime import UTC, datetime
from functools import cache
from typing import Any

from fastapi import Response
from fastapi.responses import HTMLResponse

from prgate.model.wording import count
from prgate.report.markup import html_templates
from prgate.system.data import TEMPLATES

PRIVATE = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

_POLICY = "default-src 'none'; style-src 'self'; form-action {}; base-uri 'none'; frame-ancestors 'none'"
_UNITS = ((2 * 86400, 86400, "day"), (3600, 3600, "hour"), (60, 60, "minute"))


class PageError(Exception):
    def __init__(self, status: int, title: str, explanation: str) -> None:
        super().__init__(title)
        self.status, self.title, self.explanation = status, title, explanation


def page(name: str, *, status: int = 200, forms_go_to: str = "'self'", **values: Any) -> Response:
    template = html_templates().get_template(f"app/{name}.html.j2")
    text = template.render({"visitor": None, "repository": "", "section": name, "age": age, "moment": moment} | values)
    return HTMLResponse(text, status, PRIVATE | {"Content-Security-Policy": _POLICY.format(forms_go_to)})


def message(status: int, title: str, explanation: str, link: tuple[str, str], **values: Any) -> Response:
    return page("message", status=status, title=title, explanation=explanation, link=link, **values)


def stylesheet() -> Response:
    return Response(_styles(), media_type="text/css", headers={"Cache-Control": "max-age=600"})


@cache
def _styles() -> str:
    return (TEMPLATES / "style.css").read_text() + (TEMPLATES / "app/app.css").read_text()


def age(since: float) -> str:
    seconds = time.time() - since
    fitting = (count(int(seconds // size), unit) for least, size, unit in _UNITS if seconds >= least)
    return next(fitting, "under a minute")


def moment(at: float) -> str:
    return datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%d %H:%M UTC")
