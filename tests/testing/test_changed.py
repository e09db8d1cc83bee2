from prgate.model.check import Shared
from prgate.system.git.change import open_change
from prgate.testing.changed import changed_tests

BASE = """
def test_kept():
    assert total([1]) == 1

def test_edited():
    assert total([2]) == 2
"""
HEAD = """
def test_kept():
    assert total( [1], ) == 1  # Reformatted.

def test_edited():
    assert total([2, 0]) == 2

class TestNew:
    def test_new(self):
        assert total([]) == 0
"""


def test_lists_new_and_edited_tests_by_their_runner_ids(repo):
    repo.base({"tests/test_price.py": BASE})
    repo.commit({"tests/test_price.py": HEAD})
    with open_change(repo.path, "main", "change") as change:
        found = [(test.path, test.runner_id, test.is_new) for test in changed_tests(Shared(), change)]
    assert found == [("tests/test_price.py", "test_edited", False), ("tests/test_price.py", "TestNew::test_new", True)]
