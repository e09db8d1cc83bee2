"""Measures how often `get_requirements` delivers every requirement that a labelled task needs.

python benchmarks/selection.py [SET...] [--misses]

The repository is empty, so that neither manifests nor imports help: only the task's words and paths.
"""

import argparse
import re
import subprocess
import tempfile
from pathlib import Path
from statistics import fmean

import yaml

from prgate.engine.briefing import BriefingBuilder
from prgate.policy.tokens import tokens
from prgate.report.briefing_report import render

SETS = Path(__file__).parent / "tasks"


def delivered(answer: str) -> set[str]:
    """With their rule. One that is only named as left out does not count."""
    return set(re.findall(r"^- (\S+) \[", answer, re.MULTILINE))


def measure(briefer: BriefingBuilder, name: str, show_misses: bool) -> None:
    tasks = yaml.safe_load((SETS / f"{name}.yml").read_text())
    answers = [render(briefer.brief(text, paths)) for text, paths, _ in tasks]
    missed = [set(needs) - delivered(answer) for (_, _, needs), answer in zip(tasks, answers, strict=True)]
    served = sum(not missing for missing in missed)
    wordless = sum(set(needs) <= delivered(render(briefer.brief("", paths))) for _, paths, needs in tasks)
    rules, sizes = [len(delivered(answer)) for answer in answers], [tokens(answer) for answer in answers]
    print(
        f"{name}: {served} of {len(tasks)} ({served / len(tasks):.1%}); {wordless} from the paths alone; "
        f"{fmean(rules):.1f} rules (at most {max(rules)}), {fmean(sizes):.0f} tokens (at most {max(sizes)})"
    )
    for (text, _, _), missing in zip(tasks, missed, strict=True):
        if missing and show_misses:
            print(f"  {text}: {', '.join(sorted(missing))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", default=sorted(path.stem for path in SETS.glob("*.yml")))
    parser.add_argument("--misses", action="store_true", help="list them; a set that is tuned on is no longer held out")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["git", "init", "-q", folder], check=True)
        briefer = BriefingBuilder(Path(folder))
        for name in arguments.sets:
            measure(briefer, name, arguments.misses)


if __name__ == "__main__":
    main()
