import pytest

VIEW = "def orders(request):\n    return []\n"
LOGIN = "@login_required\n"
OWNER = "def order(id):\n    order = load(id)\n{}    return order\n"
REFUSE = "    if order.owner_id != user.id:\n        abort(403)\n"
FASTAPI = "@router.get('/{0}')\ndef {0}(db=Depends(get_db){1}):\n    return []\n\n"
USER = ", user=Depends(get_current_user)"
ROUTES = FASTAPI.format("orders", USER) + FASTAPI.format("invoices", USER)
EXPRESS = "router.get('/orders', requireAuth, list);\n"
GIN = 'package web\n\nfunc Routes(r *gin.Engine) {{\n\tr.GET("/orders", AuthRequired(), list)\n{}}}\n'
REST = "class Orders(APIView):\n    permission_classes = [{}]\n\n    def get(self, request):\n        return []\n"
REMOVED, UNGUARDED = "access-check-removed", "unguarded-route"

# File: before, after, and the finding.
CASES = {
    "decorator.py": (LOGIN + VIEW, VIEW, REMOVED),
    "commented_out.py": (LOGIN + VIEW, "# " + LOGIN + VIEW, REMOVED),
    "one_of_two.py": (LOGIN + "@permission_required('view')\n" + VIEW, LOGIN + VIEW, REMOVED),
    "refusal.py": (OWNER.format(REFUSE), OWNER.format(""), REMOVED),
    "dependency.py": (FASTAPI.format("orders", USER), FASTAPI.format("orders", ""), REMOVED),
    "mixin.py": ("class A(LoginRequiredMixin, View):\n    a = 1\n", "class A(View):\n    a = 1\n", REMOVED),
    "permission_class.py": (REST.format("IsAuthenticated"), REST.format("AllowAny"), REMOVED),
    "weaker.py": (REST.format("IsAuthenticated"), REST.format("IsAuthenticatedOrReadOnly"), REMOVED),
    "admin_to_anyone.py": ("@admin_required\n" + VIEW, LOGIN + VIEW, REMOVED),
    "middleware.js": (EXPRESS, EXPRESS.replace("requireAuth, ", ""), REMOVED),
    "whole_app.js": ("app.use(authMiddleware);\napp.listen(80);\n", "app.listen(80);\n", REMOVED),
    "route.go": (GIN.format(""), GIN.format("").replace("AuthRequired(), ", ""), REMOVED),
    "validation.py": (OWNER.format("    validate_order(order)\n"), OWNER.format(""), "validation-removed"),
    "parsing.py": (OWNER.format("    adapter.validate_python(order)\n"), OWNER.format(""), None),
    "function_deleted.py": (LOGIN + VIEW + "LIMIT = 1\n", "LIMIT = 1\n", None),
    "stricter.py": (LOGIN + VIEW, "@permission_required('view')\n" + VIEW, None),
    "reworded.py": (OWNER.format(REFUSE), OWNER.format(REFUSE.replace("user.id", "user.pk")), None),
    "extracted.py": (OWNER.format(REFUSE), OWNER.format("    mine(order)\n") + "\ndef mine(order):\n" + REFUSE, None),
    "moved_to_the_router.js": (EXPRESS, "router.use(requireAuth);\n" + EXPRESS.replace("requireAuth, ", ""), None),
    "body_edited.py": (LOGIN + VIEW, LOGIN + VIEW.replace("[]", "[1]"), None),
    "tests/test_view.py": (LOGIN + VIEW, VIEW, None),
    "new_route.py": (ROUTES, ROUTES + FASTAPI.format("export", ""), UNGUARDED),
    "new_route.js": (EXPRESS, EXPRESS + "router.delete('/orders/:id', (req, res) => res.end());\n", UNGUARDED),
    "new_route.go": (GIN.format(""), GIN.format('\tr.POST("/export", export)\n'), UNGUARDED),
    "new_guarded_route.py": (ROUTES, ROUTES + FASTAPI.format("export", USER), None),
    "new_health_route.py": (ROUTES, ROUTES + FASTAPI.format("health", ""), None),
    "public_neighbours.py": (FASTAPI.format("a", ""), FASTAPI.format("a", "") + FASTAPI.format("b", ""), None),
    "another_router.py": (ROUTES, ROUTES + FASTAPI.format("prices", "").replace("router", "public"), None),
}


@pytest.fixture(scope="module")
def findings(change_scanner):
    return change_scanner(*({path: case[side] for path, case in CASES.items()} for side in (0, 1)))().findings


@pytest.mark.parametrize("path", CASES)
def test_a_lost_or_missing_guard_goes_to_the_approver(findings, path):
    rule = CASES[path][2]
    assert [(one.severity, one.rule) for one in findings if one.path == path] == ([("review", rule)] if rule else [])


def test_the_finding_names_the_guard(findings):
    messages = {one.path: one.message for one in findings}
    assert messages["refusal.py"] == "`order` no longer has the access check `order.owner_id != user.id`."
    assert messages["new_route.py"] == (
        "The new route `export` has no access check, unlike 2 of the 2 routes beside it (`get_current_user`)."
    )
