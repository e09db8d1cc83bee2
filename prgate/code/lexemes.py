"""Which parts of a source file are comments and names, so that text in a string is not taken for either."""

from collections import defaultdict

from prgate.code.files import language_of
from prgate.model.change import Tree
from prgate.system.text import decode

# ast-grep panics at a language that it does not have. TSX reads JavaScript and JSX too.
_GRAMMARS = {"python": "python", "javascript": "tsx", "typescript": "typescript", "go": "go", "shell": "bash"}
_GRAMMARS |= {"c": "c", "c++": "cpp", "c#": "csharp", "ruby": "ruby"}
_NAME_KINDS = {
    "bash": ["variable_name"],
    "go": ["identifier", "field_identifier"],
    **{grammar: ["identifier", "property_identifier"] for grammar in ("tsx", "typescript")},
}


def lexemes(tree: Tree, path: str, kind: str) -> dict[int, list[str]] | None:
    """Each "comment" or "identifier", by git's line number. None where there is no grammar for the file."""
    grammar = "tsx" if path.lower().endswith(".tsx") else _GRAMMARS.get(language_of(path) or "")
    if not grammar:
        return None
    from ast_grep_py import SgRoot

    kinds = _NAME_KINDS.get(grammar, [kind]) if kind == "identifier" else [kind]
    root = SgRoot(decode(tree.read(path) or b""), grammar).root()
    found = defaultdict(list)
    for node in (node for one in kinds for node in root.find_all(kind=one)):
        for number, part in enumerate(node.text().split("\n"), node.range().start.line + 1):
            found[number].append(part)
    return dict(found)
