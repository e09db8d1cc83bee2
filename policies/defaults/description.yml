headings:
  rationale:
    [why, why *, rationale, rationale *, motivation, motivation *, reason, reasons, reason for *, reasoning,
     problem, the problem, problem statement, what problem *, context, background, purpose, root cause, justification]
  evidence:
    [evidence, evidence *, testing, testing *, "* testing", test, tests, tested, tests run, tests performed,
     test plan, test results, test evidence, verification, verification *, "* verification", verified,
     validation, validation steps, validation performed, proof, qa, screenshots, screenshot,
     tests added, manual test*, manual check*, checks run, before and after, before after,
     local test*, benchmark result*, performance result*, measurements,
     how * test*, how * verif*, how * validate*]
  owner: [owner, owners, owned by, human owner, change owner, pr owner, accountable, accountable owner, responsible]
  scope: [scope, declared scope, in scope]
  behaviour:
    [behaviour, behavior, behaviour change*, behavior change*, behavioural change*, behavioral change*,
     change* in behaviour, change* in behavior]
  criteria: [acceptance criteria, acceptance, criteria]
  other:
    [summary, description, overview, what, what changed, changes, changes made, solution, fix, the fix, implementation,
     checklist, notes, risks, related, related issue*, type of change, breaking changes, out of scope, follow up*]
