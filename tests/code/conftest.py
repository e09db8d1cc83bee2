import contextlib

import pytest

from prgate.code.changes import changed_code
from prgate.system.git.change import open_change


@pytest.fixture
def code_of(repo):
    """The model of a change, given the files of its base and of its head."""
    with contextlib.ExitStack() as stack:

        def opened(base, head=None):
            repo.base(base)
            repo.commit(head or {})
            return changed_code(stack.enter_context(open_change(repo.path, "main", "change")))

        yield opened
