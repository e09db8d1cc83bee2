"""Where GitHub looks for pull request templates."""

from prgate.model.change import Tree

_FOLDERS = (".github", "", "docs")
_NAME = "pull_request_template"


def is_template(path: str) -> bool:
    names = path.lower().split("/")
    inside = names[1:] if names[0] in _FOLDERS else names
    return bool(inside) and inside[0].removesuffix(".md").removesuffix(".txt") == _NAME


def templates(tree: Tree) -> list[str]:
    found = [path for folder in _FOLDERS for path in tree.children(folder) if is_template(path)]
    texts = (tree.text(path) for place in found for path in (place, *tree.children(place)))
    return [text for text in texts if text]
