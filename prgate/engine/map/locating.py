"""Finds the entry of the map that a line at head belongs to."""

from collections import defaultdict

from prgate.model.facts.outline import Outline, Span


class Locator:
    def __init__(self, outline: Outline) -> None:
        self._places: dict[str, list[tuple[Span, str]]] = defaultdict(list)
        self._whole_files = {entry.path: entry.id for entry in outline.entries if entry.kind == "file"}
        for region in outline.regions:
            if region.entry:
                self._places[region.path] += [(span, region.entry) for span in region.added]
        for entry in outline.entries:
            if extent := outline.extents.get(entry.id):
                self._places[entry.path].append((extent, entry.id))

    def entry_at(self, path: str | None, line: int | None) -> str | None:
        """The id of the innermost."""
        places = self._places.get(path or "", ())
        around = [(last - first, key) for (first, last), key in places if first <= (line or 0) <= last]
        return min(around)[1] if around else self._whole_files.get(path or "")
