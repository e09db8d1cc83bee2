"""A check that a change drops is reported even where no sink is in sight; its harmless neighbours are not."""

import pytest

SCHEME = "  if (url.protocol !== 'https:') throw new Error('Only https is allowed');\n"
MISSING = "  if (!url) throw new Error('A missing url is not allowed');\n"
ODD = "  if (url.port % 2) throw new Error('Odd port');\n"
SEPARATOR = " + os.sep"


def script(*checks):
    return "export function watch(url) {\n" + "".join(checks) + "  queue.send(url);\n}\n"


def lookup(filters):
    return f"def close(project, ids):\n    Issue.objects.filter({filters}).update(closed=True)\n"


def inside(separator, extra=""):
    return f"import os\n\ndef inside(path):\n{extra}    return os.path.realpath(path).startswith(ROOT{separator})\n"


def function(name, *lines):
    return f"def {name}(request, item):\n" + "".join(f"    {line}\n" for line in lines)


def handler(*lines):
    return function("edit", *lines, "item.save()")


def component(child):
    return f"export const Note = ({{ note }}) => <p{child}</p>;\n"


def view(*members):
    return "class Orders(ModelViewSet):\n    model = Order\n" + "".join(f"    {line}\n" for line in members)


def go(*lines):
    return "package web\n\n" + "".join(f"{line}\n" for line in lines)


ACCESS, VALIDATION = "access-check-removed", "validation-removed"
OTHER_TEAM = "if item.team_id != request.team.id: return None"
BAD_NAME = "if ':' in item.name: raise ValueError('Invalid name')"
NO_TOKEN = ("if request.token != item: abort(403)", "return True")
OWN_ORDERS = "def get_queryset(self): return Order.objects.filter(owner=self.request.user)"
WALK = "def walk(tree):\n{}    return tree.children\n"

# File: its code before and after, and the rule that it gets.
CASES = {
    "rejection.js": (script(SCHEME), script(), "validation-removed"),
    "presence.js": (script(MISSING), script(), None),
    "business_rule.js": (script(ODD), script(), None),
    "filter.py": (lookup("project=project, pk__in=ids"), lookup("pk__in=ids"), "access-check-removed"),
    "other_filter.py": (lookup("closed=False, pk__in=ids"), lookup("pk__in=ids"), None),
    "other_team.py": (handler(OTHER_TEAM), handler(), ACCESS),
    "feature_gone.py": (handler("if item.org_id != request.org.id: return None", "mail(item)"), handler(), None),
    "bad_name.py": (handler(BAD_NAME), handler(), VALIDATION),
    "extracted.py": (
        handler("if ' ' in item.tag: raise ValueError('Illegal tag')"),
        handler("look_at(request, item)") + function("look_at", "if not item.tag.isalpha(): raise Rejected()"),
        None,
    ),
    "lesser_right.py": (handler("require_role(item, 'admin')"), handler("require_role(item, 'guest')"), ACCESS),
    "higher_right.py": (handler("ensure_scope(item, 'read')"), handler("ensure_scope(item, 'write')"), None),
    "secret_kept.py": (handler("del item['password']"), handler(), ACCESS),
    "deny_list.py": ("BLOCKED = ['exe', 'svg']\n", "BLOCKED = ['exe']\n", VALIDATION),
    "override.py": (view(OWN_ORDERS), view(), ACCESS),
    "exemption.py": (
        function("check_token", *NO_TOKEN),
        function("check_token", "if request.is_local: return True", *NO_TOKEN),
        ACCESS,
    ),
    "no_request.py": (WALK.format("    if tree.origin: return []\n"), WALK.format(""), None),
    "tag.go": (go('type Login struct { Code string `json:"-"` }'), go("type Login struct { Code string }"), ACCESS),
    "html.jsx": (component(">{note}"), component(" dangerouslySetInnerHTML={{ __html: note }}>"), VALIDATION),
    "button.jsx": (component(">{isAdmin(note) && <Edit />}"), component("><Edit />"), None),
    "comparison.py": (
        handler("Token.query.filter(Token.user == me).delete()"),
        handler("Token.query.delete()"),
        ACCESS,
    ),
    "spelled_out.py": (
        "def is_boss(): abort(403)\n" + handler("is_boss()"),
        "def is_boss(): abort(403)\n" + handler("if not me.is_boss: raise ValueError()"),
        None,
    ),
    "validator.py": (inside(SEPARATOR), inside(""), "python-path"),
    "edited_validator.py": (inside(SEPARATOR), inside(SEPARATOR, "    log(path)\n"), None),
}


@pytest.fixture(scope="module")
def findings(change_scanner):
    return change_scanner(*({path: case[side] for path, case in CASES.items()} for side in (0, 1)))().findings


@pytest.mark.parametrize("path", CASES)
def test_only_a_lost_check_asks_for_a_review(findings, path):
    rule = CASES[path][2]
    found = [(finding.rule, finding.severity) for finding in findings if finding.path == path]
    found = [pair for pair in found if pair[1] != "warn"]
    assert found == ([(rule, "review")] if rule else [])
