"""Estimates what a text costs a model, without a tokenizer."""


def tokens(text: str) -> int:
    return -(-len(text.encode(errors="replace")) // 4)
