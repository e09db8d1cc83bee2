"""The sentences of a guide that tell a contributor what to do."""

import re
from collections.abc import Iterator
from itertools import pairwise

from prgate.engine.suggest.records import known
from prgate.model.trial import Origin

_SENTENCE_END = re.compile(r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<=[.!?])\s+(?=[A-Z`])")
_LONGEST = 300
_FEWEST_WORDS = 3


def rules_in(path: str, markdown: str) -> Iterator[Origin]:
    from markdown_it import MarkdownIt

    tokens = MarkdownIt().parse(markdown)
    is_under_do_not = False
    for opening, token in pairwise(tokens):
        if token.type != "inline" or not token.map:
            continue
        text = "".join(_shown(child.type, child.content) for child in token.children or ())
        if opening.type == "heading_open":
            is_under_do_not = bool(re.fullmatch(known("do_not_heading"), text, re.IGNORECASE))
            continue
        if is_under_do_not and not re.search(known("negation"), text, re.IGNORECASE):
            text = f"Do not {text[:1].lower()}{text[1:]}"
        for sentence in _SENTENCE_END.split(text):
            line = token.map[0] + 1 + text.count("\n", 0, text.find(sentence))
            sentence = " ".join(sentence.split())
            if _is_a_rule(sentence):
                yield Origin(f"{path}:{line}", sentence)


def _is_a_rule(sentence: str) -> bool:
    if len(sentence.split()) < _FEWEST_WORDS or len(sentence) > _LONGEST:
        return False
    stands_alone = not re.search(known("needs_context"), sentence, re.IGNORECASE)
    return stands_alone and bool(re.search(known("obligation"), sentence, re.IGNORECASE))


def _shown(kind: str, content: str) -> str:
    return {"text": content, "code_inline": f"`{content}`", "softbreak": "\n", "hardbreak": "\n"}.get(kind, "")
