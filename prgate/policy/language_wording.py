"""Words a bundled requirement for a task's languages, by way of policies/language_wording.yml."""

from collections.abc import Iterable
from dataclasses import replace

from prgate.model.policy import Requirement
from prgate.model.wording import code
from prgate.system.data import bundled


def worded_for(languages: Iterable[str], requirement: Requirement) -> Requirement:
    """A repository's own words are never changed."""
    spoken = {"javascript" if language == "typescript" else language for language in languages}
    wording = bundled("language_wording.yml").get(requirement.id)
    if requirement.source or not wording or not spoken or spoken.issuperset(wording["written_for"]):
        return requirement
    examples: list[str] = []
    for language, names in wording.get("examples", {}).items():
        if language in spoken:
            examples += [names] if isinstance(names, str) else names
    aside = f" ({', '.join(map(code, examples))})" if examples else ""
    return replace(
        requirement,
        rule=wording["rule"].replace("{}", aside),
        keep_working=wording.get("keep_working", "").replace("{}", aside) or requirement.keep_working,
    )
