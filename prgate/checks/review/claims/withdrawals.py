"""What a description says and then takes back. Only the last word on a name is a claim."""

from collections.abc import Sequence
from itertools import pairwise

from prgate.pull.description.names import code_names
from prgate.pull.description.paragraphs import Paragraph
from prgate.pull.description.passages import without_spans
from prgate.pull.description.patterns import prose_pattern


def withdrawn_names(paragraphs: Sequence[Paragraph]) -> set[str]:
    """A sentence that undoes something and names nothing is about the sentence before it."""
    sentences = [Paragraph(""), *(sentence for paragraph in paragraphs for sentence in paragraph.sentences)]
    withdrawn: set[str] = set()
    for previous, sentence in pairwise(sentences):
        if prose_pattern("undoings").search(without_spans(sentence.text)):
            withdrawn.update(code_names(sentence.text) or code_names(previous.text))
    return withdrawn
