"""Java's definitions are all as its data file describes them."""

from prgate.code.frontend import Frontend

FRONTEND = Frontend
