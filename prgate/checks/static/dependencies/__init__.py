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
        "Reads Python, npm and Go manifests, scripts' inline metadata, and what commands such as `pip install` and "
        "`npx` fetch in Dockerfiles, CI files, tasks and scripts. A name one slip away from a well-known package "
        "blocks. New packages, git and URL sources, new registries, install scripts, and a lock file that fetches "
        "another package than it names go to the approver. An import that nothing declares is a warning, as is a "
        "well-known tool that a command fetches. Version changes, and packages that the repository already has, stay "
        "quiet. With `lookups` in the policy it also finds packages that do not exist or are days old, and pinned "
        "versions with new advisories. Without them it knows nothing of a package but its name."
    ),
    run=run,
    cacheable=lambda policy: not policy.settings.get("lookups"),
)
