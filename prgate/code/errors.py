from prgate.model.errors import PrgateError


class UnreadableError(PrgateError):
    """Its message says why a file cannot be examined."""
