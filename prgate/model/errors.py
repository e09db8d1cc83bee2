class PrgateError(Exception):
    """A failure whose message tells the user its cause. It is shown without a traceback."""


class PolicyError(PrgateError):
    """A policy that cannot be used."""


class LimitError(PrgateError):
    """Input beyond a stated limit."""
