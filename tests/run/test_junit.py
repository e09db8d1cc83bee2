import contextlib

from hypothesis import given
from hypothesis import strategies as st

from prgate.model.errors import PrgateError
from prgate.run.report import CaseState, by_id
from prgate.run.runners.junit import read_cases

REPORT = """<?xml version="1.0" encoding="UTF-8"?>
<testsuites><testsuite name="com.shop.PriceTest">
<testcase classname="com.shop.PriceTest" name="small"/>
<testcase classname="com.shop.PriceTest" name="small"><skipped/></testcase>
<testcase name="limit"><failure message="expected 0">at line 3</failure></testcase>
<testcase classname="Other" name="crash"><error type="NullPointerException"/></testcase>
<testcase classname="Other" name="wrap"><error type="java.lang.NoSuchMethodError"/></testcase>
</testsuite></testsuites>
"""


def test_states_files_and_namesakes():
    cases = by_id(read_cases(REPORT, {"com.shop.PriceTest": "PriceTest.java"}))
    assert {id: case.state for id, case in cases.items()} == {
        "PriceTest.java::small": CaseState.PASSED,
        "PriceTest.java::small[2]": CaseState.SKIPPED,
        "PriceTest.java::limit": CaseState.FAILED,
        "::Other::crash": CaseState.RAISED,
        "::Other::wrap": CaseState.UNNAMED,
    }
    assert cases["PriceTest.java::limit"].detail == "expected 0\nat line 3"


@given(st.integers(0, len(REPORT)), st.integers(0, 40), st.text(max_size=5))
def test_a_damaged_report_gives_tests_or_a_clear_error(start, length, noise):
    with contextlib.suppress(PrgateError):
        assert len(list(read_cases(REPORT[:start] + noise + REPORT[start + length :], {}))) <= 5
