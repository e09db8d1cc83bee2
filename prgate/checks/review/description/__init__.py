from prgate.model.check import Check
from prgate.model.finding import Result, Stage
from prgate.policy.schema import REGEX, STRINGS
from prgate.pull.submission import NO_DESCRIPTION, ReviewContext


def run(context: ReviewContext) -> Result:
    if context.submission.body is None:
        return NO_DESCRIPTION
    from prgate.checks.review.description.judge import judge_description

    return judge_description(context.submission.body, context)


CHECK = Check(
    id="description",
    stage=Stage.REVIEW,
    summary="A title or description that breaks the repository's own rules.",
    details="HTML comments, the template's own text and headings inside code fences are not content.",
    run=run,
    options={
        "title": {**REGEX, "description": "A pattern that the title must match."},
        "text": {**REGEX, "description": "A pattern that the description, as a reader sees it, must match."},
        "forbid_text": {**REGEX, "description": "A pattern that it must not match."},
        "sections": {**STRINGS, "description": "Sections that must be there, and filled in."},
        "linked_issue": {"type": "boolean", "description": "Whether an issue must be named or linked."},
        "checkboxes": {
            "type": "object",
            "description": "How many boxes (`need`: all, any or one) must be ticked in a `section`.",
            "required": ["section"],
            "additionalProperties": False,
            "properties": {"section": {"type": "string"}, "need": {"enum": ["all", "any", "one"]}},
        },
    },
    needs=(("title", "text", "forbid_text", "sections", "linked_issue", "checkboxes"),),
)
