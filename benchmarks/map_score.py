"""Scores the map's reading order: how many of the places that a reviewer must read are in its first ten entries.

python benchmarks/map_score.py --clones 'clones/{owner}/{name}' [--places FILE] [--verbose]
"""

import argparse
import csv
from collections import defaultdict
from pathlib import Path

from prgate.engine import gate
from prgate.engine.inspect import Options
from prgate.report import map_wording

TOP = 10


def places_by_commit(file):
    places = defaultdict(list)
    with file.open() as rows:
        for row in csv.DictReader(rows, delimiter="\t"):
            places[row["repo"], row["commit"]].append((row["path"], row["name"]))
    return places


def rank_of(entries, path, name):
    """A place is a definition's own name, without its class. None if no entry is it."""
    named = ((entry.path, entry.name.rpartition(".")[2]) for entry in entries)
    return next((rank for rank, place in enumerate(named, 1) if place == (path, name)), None)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--clones", required=True, help="where each repository is, with {owner} and {name}")
    parser.add_argument("--places", type=Path, default=Path(__file__).with_name("map_places.tsv"))
    parser.add_argument("--verbose", action="store_true", help="also print the first entries")
    arguments = parser.parse_args()
    ranks, by_size = [], []
    for (repository, commit), places in places_by_commit(arguments.places).items():
        owner, name = repository.split("/")
        clone = Path(arguments.clones.format(owner=owner, name=name))
        changes = gate.check(clone, f"{commit}~", commit, Options(only=["map"], cache=False)).changes
        largest_first = sorted(changes.entries, key=lambda entry: -entry.lines)
        own = [rank_of(changes.entries, *place) for place in places]
        ranks += own
        by_size += [rank_of(largest_first, *place) for place in places]
        print(f"{repository} {commit[:8]}: ranks {own} of {len(changes.entries)}; {map_wording.sizes(changes)}")
        if not arguments.verbose:
            continue
        for entry in changes.entries[: TOP + 2]:
            print(
                f"    {map_wording.title(entry)} ({map_wording.extent(entry)}): {'; '.join(map_wording.reasons(entry))}"
            )
    for label, found in (("the map", ranks), ("by changed lines alone", by_size)):
        print(f"{label}: {sum(rank is not None and rank <= TOP for rank in found)} of {len(found)} in the first {TOP}")


if __name__ == "__main__":
    main()
