"""xUnit, NUnit and MSTest, with FluentAssertions, Shouldly and NSubstitute."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from prgate.code.tree import Node, op
from prgate.testing.conditions import Link, all_of, links_of, meaning, negated, unlisted
from prgate.testing.frameworks.annotated import (
    PLATFORM,
    AnnotatedFramework,
    Enclosure,
    catches_any,
    neighbour,
    raises,
    row_of,
)
from prgate.testing.model import Assertion, Mark, TestFunction

_ASSERT = re.compile(r"(\w+\.)*(Classic|Collection|String)?Assert")
_SKIPS = ("Assert.Ignore", "Assert.Inconclusive", "Assert.Skip")
_SKIPS_IF = ("Skip.If", "Assert.SkipWhen")
_SKIPS_UNLESS = ("Skip.IfNot", "Assert.SkipUnless", "Assume.That")
_RECEIVED = re.compile(r"(Received|DidNotReceive)(WithAnyArgs)?")
_FILLERS = ("Is", "Has", "Does", "Throws", "And", "With", "Which", "Not", "No")
_FAILURES = ("Exception", "AssertionException", "XunitException", "AssertFailedException")


class CSharp(AnnotatedFramework):
    MARKER = re.compile(r"[\[,] *(\w+\.)*(\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|(Data)?TestMethod)\b")
    GROUPS = ("Multiple",)
    TESTS = re.compile(r"\w*Fact|\w*Theory|Test|TestCase|TestCaseSource|(Data)?TestMethod")
    SETUPS = ("SetUp", "OneTimeSetUp", "TearDown", "TestInitialize")
    INERT = ("InlineData", "DataRow", "TestFixture", "TestClass", "Description", "Collection")
    TAGS = ("Trait", "Category", "TestCategory")

    def functions(self, root: Node) -> Iterator[TestFunction]:
        for function in super().functions(root):
            # NUnit's `Assert.Pass()` ends the test there.
            passes = (statement for statement in function.body.parts[:-1] if statement.dotted == "Assert.Pass")
            is_cut_short = "Assert.Pass" in function.node.source
            yield replace(function, marks=(*function.marks, *map(_skip, passes))) if is_cut_short else function

    def is_setup(self, function: Node, outer: Enclosure) -> bool:
        """xUnit sets a test up by constructing its class."""
        return super().is_setup(function, outer) or (function.value,) == outer.names[-1:]

    def annotation_mark(self, annotation: Node) -> Mark | None:
        condition = annotation.keyword("SkipUnless") or annotation.keyword("SkipWhen")
        if annotation.is_call("Ignore", "Explicit") or any(map(annotation.keyword, ("Skip", "Ignore", "Explicit"))):
            return Mark("skip", annotation, (condition,) if condition else ())
        if annotation.last_name.startswith("Retry"):
            return Mark("rerun", annotation)
        return Mark("skip", annotation, (PLATFORM,)) if annotation.is_call("Platform") else None

    def rows(self, annotation: Node, block: Node) -> Iterable[Node]:
        if annotation.is_call("InlineData", "TestCase", "DataRow"):
            return [row_of(annotation)]
        if annotation.is_call("MemberData", "TestCaseSource") and annotation.arguments:
            source = neighbour(block, list(annotation.arguments[0].walk())[-1].value)
            return source.parts if source.kind == "list" else ()
        return ()

    def declared(self, annotation: Node) -> Iterable[Assertion]:
        if annotation.is_call("ExpectedException") and annotation.arguments:
            return [Assertion(raises(annotation.arguments[0]), annotation)]
        # The value itself is compared as a cell of its row.
        return [Assertion(Node("name", "result"), annotation)] if annotation.keyword("ExpectedResult") else ()

    def condition(self, call: Node) -> Node | None:
        if call.kind != "call":
            return None
        links = links_of(call)
        for index, link in enumerate(links):
            if link.name == "Should":
                return _fluent(link.owner, links[index + 1 :], call)
            if _RECEIVED.fullmatch(link.name) and link is not links[-1]:
                return _received(link, links[index + 1])
        owner, _, name = call.dotted.rpartition(".")
        if name.startswith("Should") and owner:
            return meaning("fluent", name.removeprefix("Should"), [links[-1].owner, *call.arguments], _typed(call))
        if not _ASSERT.fullmatch(owner) or name in ("Pass", *self.GROUPS):
            return None
        if name == "That" and call.arguments:
            return _constrained(*call.arguments[:2])
        found = meaning("dotnet", name.removesuffix("Async"), _without_message(call), _typed(call))
        return found or unlisted(f"assert {name}", call.parts[1:])

    def mark(self, call: Node) -> Mark | None:
        if call.dotted in (*_SKIPS_IF, *_SKIPS_UNLESS) and call.arguments:
            premise = _constrained(*call.arguments[:2]) if call.is_call("That") else call.arguments[0]
            return Mark("skip", call, (premise if call.dotted in _SKIPS_IF else negated(premise),))
        return _skip(call) if call.dotted in _SKIPS else None

    def catches(self, types: Sequence[Node], assertion: Node) -> bool:
        return catches_any(types, _FAILURES)


def _skip(call: Node) -> Mark:
    return Mark("skip", call)


def _typed(call: Node) -> list[Node]:
    return [part for part in call.parts[1:] if part.kind == "keyword"]


def _without_message(call: Node) -> Sequence[Node]:
    """A number after the two values is a tolerance."""
    return [*call.arguments[:2], *(extra for extra in call.arguments[2:3] if extra.kind == "number")]


def _fluent(subject: Node, links: Sequence[Link], call: Node) -> Node:
    terms = []
    for link in links:
        if link.name not in _FILLERS:
            arguments = [subject, *link.arguments]
            found = meaning("fluent", link.name.removesuffix("Async"), arguments, link.keywords)
            terms.append(found or unlisted(f"assert {link.name}", arguments))
    return all_of(terms) or Node("unfinished" if call.is_statement else "expectation", parts=[subject])


def _constrained(subject: Node, constraint: Node | None = None) -> Node:
    """NUnit's `Assert.That(a, Is.Not.EqualTo(b).Within(c))`."""
    if constraint is None or constraint.kind in ("string", "template"):
        return subject
    links = links_of(constraint)
    words = [link.name for link in links]
    tolerance = [given for link in links if link.name == "Within" for given in link.arguments]
    links = [link for link in links if link.name not in (*_FILLERS, "Within")]
    if words[:1] == ["Throws"]:
        subject = unlisted("raised", [subject])
    elif links and links[0].name in ("Count", "Length"):
        subject, links = unlisted("len", [subject]), links[1:]
    found = None
    if len(links) == 1:
        found = meaning("nunit", links[0].name, [subject, *links[0].arguments, *tolerance], links[0].keywords)
    if found is None:
        return unlisted(f"assert {'.'.join(words)}", [subject, *(part for link in links for part in link.parts)])
    return negated(found) if "Not" in words or "No" in words else found


def _received(mode: Link, method: Link) -> Node:
    called = Node("member", method.name, [mode.owner])
    calls, zero = unlisted("calls", [called]), Node("number", "0")
    count = op("==", calls, mode.arguments[0]) if mode.arguments else op(">", calls, zero)
    given = op("==", unlisted("arguments", [called]), Node("list", parts=method.arguments))
    terms = [op("==", calls, zero) if mode.name.startswith("DidNot") else count]
    return all_of(terms if mode.name.endswith("AnyArgs") else [*terms, given]) or count


FRAMEWORK = CSharp
