"""Goes through a description sentence by sentence."""

from collections.abc import Iterator
from itertools import islice

from prgate.checks.review.claims.assurances import Assurances, of_ticked_boxes
from prgate.checks.review.claims.evidence import pieces
from prgate.checks.review.claims.files import file_meant, of_file
from prgate.checks.review.claims.omissions import omissions
from prgate.checks.review.claims.other_change import another_change
from prgate.checks.review.claims.ruling import ClaimRuling, not_checked
from prgate.checks.review.claims.statements import StatedEdit, is_about_this_change, statements
from prgate.checks.review.claims.symbols import SymbolJudge, symbol_meant
from prgate.checks.review.claims.test_counts import of_test_count
from prgate.checks.review.claims.withdrawals import withdrawn_names
from prgate.code.files import is_test_file
from prgate.model.facts.claims import Claim, Claims, ClaimState
from prgate.model.finding import Finding, Result
from prgate.model.wording import code, shortened
from prgate.pull.description.paragraphs import MOST_LINES, Paragraph
from prgate.pull.submission import ReviewContext
from prgate.system.facts import stored

_MOST_RULINGS = 100
_MOST_EVIDENCE = 30
_LONGEST_QUOTE = 200
_FIX = "Make the description say what the change does, or make the change do what the description says."


def judge_claims(context: ReviewContext) -> Result:
    mismatch = another_change(context.submission)
    symbols = SymbolJudge(context.submission, is_of_another_change=bool(mismatch and mismatch.is_total))
    rulings: dict[str, list[ClaimRuling]] = {}
    for sentence, ruling in islice(_rulings(context, symbols), _MOST_RULINGS):
        rulings.setdefault(shortened(sentence, _LONGEST_QUOTE), []).append(ruling)
    claims = [_claim(sentence, of_sentence) for sentence, of_sentence in rulings.items()]
    findings = [_finding(claim, rulings[claim.sentence]) for claim in claims if claim.state is ClaimState.CONTRADICTED]
    shown = list(dict.fromkeys(islice(pieces(context), _MOST_EVIDENCE)))
    is_long = len(context.submission.description.passages) > MOST_LINES
    is_cut_short = is_long or sum(map(len, rulings.values())) == _MOST_RULINGS
    return Result(
        findings=tuple(
            filter(None, (*findings, *(piece.finding for piece in shown), mismatch.finding if mismatch else None))
        ),
        proven=tuple(dict.fromkeys(piece.proof for piece in shown if piece.proof)),
        notes=("The description is too long for all of its claims to be checked.",) if is_cut_short else (),
        facts=stored(Claims(tuple(claims), tuple(piece.evidence for piece in shown), omissions(context))),
    )


def _rulings(context: ReviewContext, symbols: SymbolJudge) -> Iterator[tuple[str, ClaimRuling]]:
    assurances, withdrawn = Assurances(context), withdrawn_names(context.submission.paragraphs)

    def of_statement(said: StatedEdit, sentence: Paragraph) -> ClaimRuling | None:
        ruling = _of_statement(said, sentence, context, symbols)
        if ruling and ruling.state is ClaimState.CONTRADICTED and said.name in withdrawn:
            return not_checked(f"The description also says that an edit to {code(said.name)} was undone.")
        return ruling

    for paragraph in context.submission.paragraphs:
        previous = None
        for sentence in paragraph.sentences:
            found = list(assurances.rulings(sentence, paragraph))
            if is_about_this_change(sentence):
                edits = (of_statement(said, sentence) for said in statements(sentence, previous))
                found += filter(None, (*edits, of_test_count(sentence, context)))
            yield from ((sentence.text, ruling) for ruling in found)
            previous = sentence
    yield from of_ticked_boxes(context)


def _of_statement(
    said: StatedEdit, sentence: Paragraph, context: ReviewContext, symbols: SymbolJudge
) -> ClaimRuling | None:
    path, name = file_meant(said.name, context.submission), symbol_meant(said.name)
    is_test = is_test_file(path) if path else (name or "").lower().startswith("test")
    # Among the evidence, any other edit is an experiment, made to see what happens.
    if "evidence" in sentence.sections and not is_test:
        return None
    if path:
        return of_file(said, path, context.submission)
    return symbols.ruling(said, name) if name and not said.is_place else None


def _claim(sentence: str, rulings: list[ClaimRuling]) -> Claim:
    """A sentence is as true as its least true part."""
    states = {ruling.state for ruling in rulings}
    order = (ClaimState.CONTRADICTED, ClaimState.NOT_CHECKED, ClaimState.CONFIRMED)
    state = next(state for state in order if state in states)
    return Claim(sentence, state, " ".join(dict.fromkeys(ruling.fact for ruling in rulings if ruling.state is state)))


def _finding(claim: Claim, rulings: list[ClaimRuling]) -> Finding:
    severities = (ruling.severity for ruling in rulings if ruling.state is ClaimState.CONTRADICTED)
    most_severe = min(severities, key=lambda severity: severity.rank)
    return Finding(f"The description says “{claim.sentence}” {claim.fact}", most_severe, "contradicted", fix=_FIX)
