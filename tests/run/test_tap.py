import json
import subprocess
from pathlib import Path

import pytest

from prgate.run import guest
from tests.support.programs import program

TAP = """\
TAP version 13
# Subtest: small
    ok 1 - should be equal
    1..1
ok 1 - small # time=4ms

# Subtest: limit
    not ok 1 - should be equal
    1..1
not ok 2 - limit # time=9ms

1..2
# failed 1 of 2 tests
"""
TAPE = """\
TAP version 13
# small
ok 1 should be equal
ok 2 later # SKIP
# limit
not ok 3 should be equal
ok 4 should be truthy

1..4
# tests 4
# fail  1
"""


@pytest.mark.parametrize("output", [TAP, TAPE], ids=["tap", "tape"])
def test_the_tests_in_a_files_own_output(output):
    reader = Path(guest.__file__).with_name("reporters") / "tap.mjs"
    script = "import(process.argv[1]).then(({ testsIn }) => console.log(JSON.stringify(testsIn(process.argv[2]))))"
    small, limit = json.loads(subprocess.check_output([program("node"), "-e", script, reader, output]))
    assert small == {"name": "small", "status": "passed", "detail": ""}
    assert (limit["name"], limit["status"]) == ("limit", "failed")
    assert limit["detail"].startswith("AssertionError: should be equal")
