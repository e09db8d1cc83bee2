"""Where GitHub looks for pull request templates."""

from prgate.model.change import Tree

_FOLDERS = (".github", "", "docs")
_NAME = "pull_request_template"


def is_template(path: str) -> bool:
    names = path.lower().split("/")
    inside = names[1:] if names[0] in _FOLDERS else names
    return bool(inside) and inside[0].removesuffix(".md").removesuffix(".txt") == _NAME


def template_paths(tree: Tree) -> list[str]:
    found = [path for folder in _FOLDERS for path in tree.children(folder) if is_template(path)]
    return [path for place in found for path in (place, *tree.children(place)) if tree.entry(path)]


def templates(tree: Tree) -> list[str]:
    return list(filter(None, map(tree.text, template_paths(tree))))
