"""Java's definitions are all as its data file describes them."""

from prgate.code.frontend import Frontend
from prgate.code.languages.java.lowering import JavaLowering


class JavaFrontend(Frontend):
    lowering = JavaLowering()


FRONTEND = JavaFrontend
