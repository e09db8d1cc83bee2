from tests.support.programs import program
from tests.support.shop import FIX, FIXED, SHOP, policy, proven

NET = "def connect(opener):\n    # Patiently.\n    retries: int = 3\n\n    return opener(retries, timeout=60)\n"
GO = (
    "package price\n\nfunc Shipping(total int) bool {\n\treturn total > 50\n}\n\nfunc Timeout() int {\n\treturn 60\n}\n"
)
GO_TEST = (
    'package price\n\nimport "testing"\n\nfunc TestLimit(t *testing.T) {\n\tif !Shipping(50) {\n\t\tt.Fail()\n\t}\n}\n'
)


def test_an_edit_that_rides_along_is_listed_and_comments_types_and_new_code_are_not(gate):
    edited = NET.replace("Patiently", "Hastily").replace(": int", ": float").replace("60", "6")
    run = gate(
        "unproven-edits",
        {**SHOP, "shop/net.py": NET},
        {**FIX, "shop/net.py": f"def new():\n    return 1\n\n\n{edited}"},
    )
    [finding] = run.findings()
    assert (finding["severity"], finding["requirement"], finding["line"]) == ("warn", "only-needed-edits", 9)
    assert finding["message"] == (
        "No new test needs this edit to `connect`: "
        "`return opener(retries, timeout=60)` became `return opener(retries, timeout=6)`."
    )
    assert proven(run, "unproven-edits") == ""


def test_a_fix_alone_is_needed(gate):
    run = gate("unproven-edits", SHOP, FIX)
    assert (run.findings(), proven(run, "unproven-edits")) == ([], "The new tests need the one edit to existing logic.")


def test_with_no_proof_there_is_nothing_to_ride_on(gate):
    assert (
        gate("unproven-edits", SHOP, {"shop/price.py": FIXED}).outcome("unproven-edits")["status"] == "not_applicable"
    )


def test_what_the_budget_leaves_out_is_listed(gate):
    base = {**SHOP, "shop/net.py": NET, **policy(tests={"behaviour_seconds": 0.001})}
    run = gate("unproven-edits", base, {**FIX, "shop/net.py": NET.replace("60", "6")})
    assert run.outcome("unproven-edits")["unexamined_reasons"] == {
        "shop/price.py": "1 edit not undone: `behaviour_seconds` ran out"
    }


def test_go(gate):
    program("go")
    base = {"go.mod": "module example.com/shop\n\ngo 1.19\n", "price.go": GO, "old_test.go": "package price\n"}
    run = gate(
        "unproven-edits", base, {"price.go": GO.replace("> 50", ">= 50").replace("60", "6"), "limit_test.go": GO_TEST}
    )
    assert [finding["line"] for finding in run.findings()] == [8]
