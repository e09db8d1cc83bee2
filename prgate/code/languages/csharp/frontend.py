"""The definitions of C# are all as its data file describes them."""

from prgate.code.frontend import Frontend
from prgate.code.languages.csharp.lowering import CSharpLowering


class CSharpFrontend(Frontend):
    lowering = CSharpLowering()


FRONTEND = CSharpFrontend
