"""Reads a description under a repository's headings and templates, without what tools add to it."""

from dataclasses import replace

from prgate.model.change import Tree
from prgate.model.policy import Policy
from prgate.policy.patterns import Pattern
from prgate.pull.description.patterns import prose_pattern
from prgate.pull.description.sections import Description, read_description
from prgate.pull.description.template import templates


def as_the_author_wrote(markdown: str, policy: Policy, tip: Tree) -> Description:
    if not markdown.strip():
        return Description((), policy.settings["headings"])
    markdown = prose_pattern("inserts").sub("", markdown)
    read = read_description(markdown, policy.settings["headings"], templates(tip))
    # An agent's footer links to its own session, which grounds nothing.
    sources = [source for agent in policy.settings["agents"] for source in agent.get("text", ())]
    footers = [Pattern(source, ignore_case=True) for source in sources]
    present = [footer for footer in footers if footer.search(markdown)]
    own = (
        passage
        for passage in read.passages
        if not prose_pattern("footers").match(passage.text)
        and not any(footer.search(" ".join((passage.text, *passage.links))) for footer in present)
    )
    return replace(read, passages=tuple(own))
