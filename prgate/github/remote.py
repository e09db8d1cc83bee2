"""A repository on GitHub, and the credentials with which to reach it."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from prgate.github.client import MOST_PAGES, Client, DeniedError
from prgate.model.errors import LimitError, PrgateError

PAGE = "pageInfo { hasNextPage endCursor }"


@dataclass(frozen=True)
class Remote:
    client: Client
    server_url: str
    name: str
    """"owner/repository"."""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[\w-]+/(?!\.\.?$)[\w.-]+", self.name, re.ASCII):
            raise PrgateError(f"{self.name!r} does not name a repository as owner/name")

    @property
    def path(self) -> str:
        """The start of its REST routes."""
        return f"/repos/{self.name}"

    @property
    def url(self) -> str:
        return f"{self.server_url.rstrip('/')}/{self.name}"

    @cached_property
    def viewer(self) -> str | None:
        """The login of the token's account, if GitHub tells it."""
        with contextlib.suppress(DeniedError):
            return str(self.client.graphql("query { viewer { login } }")["viewer"]["login"])
        return None

    def query(self, selection: str, declared: str = "", **variables: Any) -> Any:
        """GraphQL fields of the repository. `declared` gives the types of `variables`."""
        owner, name = self.name.split("/")
        query = (
            f"query($owner: String!, $name: String!, {declared}) "
            f"{{ repository(owner: $owner, name: $name) {{ {selection} }} }}"
        )
        return self.client.graphql(query, owner=owner, name=name, **variables)["repository"]


def all_nodes(connection: Any, following: Any, what: str) -> Iterator[Any]:
    """The nodes of a GraphQL connection, given its first page and a way to get the page after a cursor."""
    for _ in range(MOST_PAGES):
        yield from filter(None, connection["nodes"])
        if not connection["pageInfo"]["hasNextPage"]:
            return
        connection = following(connection["pageInfo"]["endCursor"])
    raise LimitError(f"there are more than the limit of {MOST_PAGES * 100:,} {what}")
