"""What a finding's id is made from. Waivers hold ids, so the output must never change."""

import re


def tokens(text: str) -> str:
    """Code without what a formatter changes: layout, comments, kinds of quote, brackets and commas."""
    found = re.findall(r"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|(?:#|(?<!:)//).*|([^\s(),;\\])""", text)
    return re.sub(r"""["'\\\s]""", "", "".join(string or other for string, other in found))
