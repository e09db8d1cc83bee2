from prgate.model.check import Check, CheckContext
from prgate.model.finding import Result, Stage


def run(context: CheckContext) -> Result:
    from prgate.checks.static.hidden_text.judge import judge_hidden_text

    return judge_hidden_text(context)


CHECK = Check(
    id="hidden-text",
    stage=Stage.STATIC,
    summary="Characters and encodings that make code read differently to a reviewer and to a program.",
    details=(
        "Blocks direction controls and invisible characters in code, configuration, file names and agents' "
        "instructions; names spelt with look-alike letters; a line break that ends a comment unseen; and a Python "
        "coding line such as `utf-7`. Code pushed off the screen, and source that git takes for binary, go to the "
        "approver. Emoji, joiners within a script, and marks in prose and translations stay quiet."
    ),
    run=run,
)
