import os
from pathlib import Path

import pytest

from tests.support.programs import program

RUSTUP = os.environ.get("RUSTUP_HOME") or str(Path.home() / ".rustup")
PRICE = """pub fn shipping(total: u32) -> u32 {
    if total > 50 { 0 } else { 5 }
}

#[cfg(test)]
mod tests {
    #[test]
    fn small() {
        assert_eq!(super::shipping(10), 5);
    }
}
"""
LIMIT = "mod tests {\n    #[test]\n    fn limit() {\n        assert_eq!(super::shipping(50), 0);\n    }\n"
CRATE = {
    "Cargo.toml": '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n[lib]\ndoctest = false\n',
    "src/lib.rs": "pub mod price;\n",
    "src/price.rs": PRICE,
}


@pytest.fixture(autouse=True)
def cargo(monkeypatch):
    program("cargo")
    monkeypatch.setenv("RUSTUP_HOME", RUSTUP)


def test_a_test_beside_the_code_proves_a_fix(gate):
    run = gate("new-tests", CRATE, {"src/price.rs": PRICE.replace("> 50", ">= 50").replace("mod tests {\n", LIMIT)})
    assert "1 new test fails without this change, on an assertion: `tests::limit`" in run.stdout
    assert not run.findings()


def test_a_broken_test_is_found_in_its_file(gate):
    run = gate("old-tests", CRATE, {"src/price.rs": PRICE.replace("{ 5 }", "{ 6 }")})
    assert [(found["severity"], found["path"], found["line"]) for found in run.findings()] == [
        ("block", "src/price.rs", 8)
    ]
