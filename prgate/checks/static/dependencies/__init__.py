from prgate.model.check import Check, CheckContext
from prgate.model.finding import Result, Stage


def run(context: CheckContext) -> Result:
    from prgate.checks.static.dependencies.judge import judge_dependencies

    return judge_dependencies(context)


CHECK = Check(
    id="dependencies",
    stage=Stage.STATIC,
    summary="New dependencies, sources and install scripts, look-alike names, and undeclared imports.",
    details=(
        "Reads Python, npm and Go manifests. A name one slip away from a well-known package blocks. New packages, git "
        "and URL sources, new registries and install scripts go to the approver. An import that nothing declares is a "
        "warning. Version changes, and packages that another manifest already has, stay quiet. With `lookups` in the "
        "policy it also finds packages that do not exist or are days old, and pinned versions with new advisories. "
        "Without them it knows nothing of a package but its name."
    ),
    run=run,
    cacheable=lambda policy: not policy.settings.get("lookups"),
)
