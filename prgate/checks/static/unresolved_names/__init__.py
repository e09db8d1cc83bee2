from prgate.code.files import language_of
from prgate.model.check import Check, CheckContext
from prgate.model.finding import Result, Stage, not_applicable

_DETAILS = """\
In Python: imports, guarded and lazy ones too; attributes of a module, of a class, and of an object whose class is
plain to see; the targets of `patch` and `monkeypatch`; and names that nothing defines. In JavaScript and TypeScript:
relative imports and the names that they take. Untouched files are examined for what the change renames or removes.

Only the project's own names are judged. It stays quiet on generated and ignored modules, `__getattr__`, `setattr`,
metaclasses, library base classes, and code that first asks `hasattr` or `isinstance`. An optional module that was
never there, and a name used only in an annotation, are warnings."""


def run(context: CheckContext) -> Result:
    change = context.change
    if not {language_of(path) for path in change.paths} & {"python", "javascript", "typescript"}:
        return not_applicable("no Python, JavaScript or TypeScript changed")

    from prgate.checks.static.unresolved_names.introduced import Sides
    from prgate.checks.static.unresolved_names.javascript import JavaScriptNames
    from prgate.checks.static.unresolved_names.python import PythonNames
    from prgate.code.changes import changed_code

    code = changed_code(change)
    python_base = PythonNames(code.base)
    languages = (
        Sides(change, python_base, PythonNames(code.head, before=python_base)),
        Sides(change, JavaScriptNames(code.base), JavaScriptNames(code.head)),
    )
    results = [language.examine() for language in languages]
    return Result(
        findings=tuple(finding for findings, _ in results for finding in findings),
        unexamined=tuple(file for _, unexamined in results for file in unexamined),
    )


CHECK = Check(
    id="unresolved-names",
    stage=Stage.STATIC,
    summary="Modules, names and attributes of the project's own that do not exist.",
    details=_DETAILS,
    run=run,
)
