"""What one check observed, for the review stage and the report. Field names are the keys of stored JSON."""

from typing import ClassVar


class Facts:
    """Every field needs a default, because results from an earlier release lack the newer ones."""

    CHECK: ClassVar[str]
    """The check that reports them."""
