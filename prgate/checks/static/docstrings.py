from prgate.model.check import Check, CheckContext
from prgate.model.finding import Finding, Result, Stage, Unexamined
from prgate.model.wording import code
from prgate.policy.globs import matches
from prgate.policy.patterns import Pattern
from prgate.policy.schema import GLOBS, REGEX


def run(context: CheckContext) -> Result:
    from prgate.code.changes import changed_code

    changed = changed_code(context.change)
    findings = []
    unexamined: dict[str, str | None] = {}
    for enforcement in context.enforcements:
        globs, wanted = enforcement.options.get("paths", ["**"]), enforcement.options.get("pattern", "")
        pattern = Pattern(wanted)
        unexamined |= {file.path: file.no_symbols for file in changed.files if matches(file.path, globs)}
        for symbol in changed.new_public_symbols:
            # A constructor or an operator is described by its class.
            if not matches(symbol.path, globs) or symbol.name.startswith("__") or symbol.name == "constructor":
                continue
            if not symbol.documentation:
                problem = "has no docstring"
            elif not pattern.search(symbol.documentation):
                problem = f"has a docstring that does not match {code(wanted)}"
            else:
                continue
            message = f"The new public {symbol.kind} {code(symbol.qualified_name)} {problem}."
            findings.append(
                Finding(message, path=symbol.path, line=symbol.first_line, requirement=enforcement.requirement)
            )
    return Result(tuple(findings), tuple(Unexamined(path, reason) for path, reason in unexamined.items() if reason))


CHECK = Check(
    id="docstrings",
    stage=Stage.STATIC,
    summary="New public functions and classes without the docstring that the policy asks for.",
    details=(
        "In Python it is the docstring, and in other languages the comment directly above the definition. Tests, "
        "constructors, and definitions that only move are exempt. Source below tier 2 is listed as not examined."
    ),
    run=run,
    options={
        "paths": {**GLOBS, "description": "The files covered. Without it, all."},
        "pattern": {**REGEX, "description": "A pattern that each docstring must match."},
    },
)
