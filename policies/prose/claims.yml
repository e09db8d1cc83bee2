# Statements that can be held against a change. In a pattern, § stands for a name.

added_verbs: ['add(?:s|ed)?|creat(?:e|es|ed)|introduc(?:e|es|ed)|implement(?:s|ed)?|wrote|new']
changed_verbs: ['(?:updat|chang)(?:e|es|ed)|modif(?:y|ies|ied)|(?:edit|refactor|rework|extend|adjust)(?:s|ed)?|rewrote|rewrites?']
removed_verbs: ['(?:remov|delet)(?:e|es|ed)|drop(?:s|ped)?']
renamed_verbs: ['(?:renam|mov)(?:e|es|ed)']
edit_verbs: [<<added_verbs>>, <<changed_verbs>>, <<removed_verbs>>, <<renamed_verbs>>]

# What a name can be called, before it or after it.
kinds_of_name:
  - (?:function|method|class|classe|helper|file|module|script|flag|option|parameter|param|argument|field|attribute|property|propertie|constant|variable|setting|type|interface|struct|enum|decorator|fixture|component|exception|dataclass|utility|dependency|dependencie)s?

# Words between a verb and its object that leave the name the object.
modifiers:
  - <<kinds_of_name>>
  - a|an|the|both|new|old|optional|public|private|internal|shared|small|dedicated|unused|now-unused|dead|legacy|obsolete|deprecated|redundant|existing|missing|unit|regression|integration|tests?|named|called

# Words that end a phrase: what follows them is no longer its object.
phrase_ends:
  - to|in|into|from|for|with|without|of|on|at|by|as|under|about|that|which|when|where|so|if|because|since|via|like|and|or|but|entirely|altogether|accordingly

# Titles above work that this change does not do.
other_work_titles:
  - \b(future|follow.?ups?|next steps?|to.?do|remaining|later|planned|roadmap|deferred|possible|proposed|suggest\w*|recommend\w*|alternativ\w*|considered|rejected|options? \w\b|out of scope|non.?goals?|not|limitations?|known issues)\b|n['’]t\b

# Titles above text in which "add" or "removes" tells of something other than this change's edits.
no_claim_titles:
  - <<other_work_titles>>
  - \b(usage|examples?|how to|steps|repro\w*|instructions?|migrat\w+|upgrad\w+|set.?up|before|previous\w*|history|original|upstream|release notes|behaviou?r|how it works|will|would|should|need to|must|can|when)\b
  - \b(deploy\w* (notes?|plan)|roll.?(out|back)|(after|post).merg\w+|actions? (required|needed)|acceptance criteria)\b

# A sentence that is a plan, a supposition, history, an experiment that was undone, a checklist's item that may not
# apply, or an edit outside the repository.
no_claims:
  - \b(would|could|might|will|todo|later|follow.?up|separately|initially|at first|originally|temporar\w+|revert\w*|upstream|locally|already|earlier|scratch|throwaway|gitignored?|untracked)\b
  - \b(next|separate|another|previous|prior|other|companion|parent) (PR|pull request|change|commit|repo\w*|release|branch)\b
  - \b(in|by|via) (PR )?[\w/.-]{0,100}(#\d|v\d)|\?$
  - \bthen (removed|deleted|dropped|undid|restored)\b|\b(removed|deleted) (it |them )?(afterwards?|again|after use)\b
  - \b(not|never) (committed|checked in)\b
  - \b(if|as|where|when) (applicable|appropriate|relevant|necessary|needed|required|any)\b
  - (?<![\w/])n/a\b|[:(,—–-] *(or )?(not|no \w+( is| was)?) (applicable|necessary|needed|required)\W*$
  - \b(repo(sitory)?|organi[sz]ation|GitHub|Actions|CI) (secrets?|variables)\b|\b(in|on|to) (Vercel|Netlify|Heroku)\b

# A sentence that takes an edit back.
undoings:
  - \b(never ?mind|scratch that|on second thoughts?|changed my mind|reverted|undid|undone|reinstated|re-?added|(roll|back)ed (it |them )?(back|out))\b
  - \b(put|added|brought|moved|changed|renamed|is|are) (it |them |that | +)?back\b
  - \b(restor(e[sd]?|ing)|kept|keep|left) (it|them|both)\b|\b(restored|kept) *([^\w\s]|$| (after|because|since|for|as)\b)
  - \bactually\W+(no|not)\b|\bwait,|\b(since|then) (inlined|removed|dropped|replaced|renamed)\b|\b(added|removed|deleted|dropped)\b.{0,20}\bagain\b
  - ^\W*(update|edit|correction)\W*:.*\b(removed|dropped|deleted|gone|no longer)\b

# Beside a name in a list of changes, words that deny the change.
denials:
  - \b(no(?! longer)|not(?! (used|needed))|nothing|unchanged|untouched|unaffected|already|still|as.is|kept|left|existing)\b|n['’]t\b
  - \b(automatically|indirectly|transitively|implicitly|benefits?|inherits?|picks? (it |this )?up|for (free|reference|context))\b

# After a name in a list of changes, a remark that tells of an edit. "Uses the new total" may need none.
edits:
  - ^(<<edit_verbs>>|(fix|bump|switch)(e?s|ed)?|(replac|wir|simplif)[eiy]\w*|document|export|register)\b(?! by\b)
  - \b(updates?|updated|changes|changed|fix(es|ed)?|additions?|added|removed|modified|new)$

# After a name in a list of what was removed, a remark that says why it went.
causes_of_removal:
  - \b(unused|dead|no longer|not (used|needed)|deprecated|obsolete|redundant|replaced by|superseded|in favou?r of)\b

# After a file's name and a colon or dash, or in the next cell of a table, words that say that it was edited.
edits_made:
  - (added|updated|changed|modified|removed|deleted|renamed|replaced|refactored|fixed)\b(?! (by|at|on|when|during|automatically|nothing|no)\b)

# The nearest title above a list of files that were changed.
change_list_titles:
  - '\W*((key|main|code) changes|changes( made)?|what changed|(files? )?(changed|modified|updated|added)( files?)?|new files?)\W*'

# The nearest title above a list of names that were added, changed or removed.
added_titles: ['\W*(added( <<listed>>)?|<<listed>> added|new <<listed>>)\W*']
changed_titles: ['\W*((changed|modified|updated)( <<listed>>)?|<<listed>> (changed|modified|updated))\W*']
removed_titles: ['\W*((removed|deleted)( <<listed>>)?|<<listed>> (removed|deleted)|removals)\W*']
listed: ['(?!dependenc)(public )?(<<kinds_of_name>>|APIs?|symbols|exports|code)']

# "Added 12 regression tests"
test_counts:
  - \b(?:add(?:s|ed)?|wrote|introduce[sd]?) (?P<number><<numbers>>) (?:[\w-]+ ){0,3}?(?P<noun>test cases|tests)\b
new_test_counts:
  - (?<![\w/+.#-])(?P<number><<numbers>>) new (?:[\w-]+ ){0,2}?(?P<noun>test cases|tests)\b
# ASCII, or the dotless i of Turkish would match too.
numbers: ['\d{1,4}|(?a:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)']
some_tests:
  - <<opening>>(add(s|ed)?|wrote) <<new_tests>>
  - ^\W{0,8}((new|unit|regression|integration) )*tests (are |were |have been )?(added|included)( *\.?$| (for|to)\b| in (this|the) (PR|change))
  - ^\W{0,8}((new|unit|regression|integration) )*tests (were |have been )?added in\b
  - ^\W{0,8}covered by (?=(an? )?new )<<new_tests>>
included_tests:
  - ^\W{0,8}(?P<subject>(this|the) (PR|pull request|change|patch) )?(also )?(includes|(comes|ships) with) <<new_tests>>
new_tests:
  - ((a|an|new|some|more|unit|regression|integration|comprehensive|and|<<numbers>>) )*(tests?|test cases?|test coverage)( *[.,:;]|$| (for|to|that|which|covering|in)\b)

# In a test's source, signs that one definition makes several tests.
repeated_tests:
  - parametri[sz]|\.each\b|\bfor\b.*(\bin\b|\bof\b|range)|forEach|\.map\(|subTest|InlineData|MemberData|TestCase\(|rstest|\bt\.Run\(|\[\]struct|params=|anyio

# Assurances about the whole change.
same_behaviour:
  - \b(no|zero|without( any)?) ((intended|observable|user-visible|user-facing|runtime) )?(behaviou?r(al)?|functional|functionality) changes?\b
  - \b(no|without( any)?) changes? (in|to|of) ((the|runtime|observable) )?(behaviou?r|functionality)\b
  - (^\W*|\b(the|runtime|observable) )behaviou?r (is |remains |stays )?(unchanged|identical|the same|preserved)\b
  - (does not|doesn['’]t|do not) (change|alter|affect) ((the|any|runtime) )*(behaviou?r|functionality)\b
  - \b(pure(ly)?|behaviou?r.preserving) (a )?refactor\w*
documentation_only:
  - (?<!\bin )(?<!\bfor )(?<!\bby )(?<!\bvia )(?<!\bwith )\b(docs?|documentation|comments?|docstrings?)[ -]only\b(?= *([^\w\s]|$|(change|PR|update|fix|edit|pull)))
  - \bonly (changes|touches|updates) (the )?(docs|documentation|comments)\b(?= *([^\w\s]|$))
  - \bno (source )?code changes\b
  - ^\W*(docs?|documentation) (changes?|updates?) only\W*$
tests_only:
  - \btests?[ -]only(?= (change|PR|fix|pull))
  - (?<![\w`] )\btests?[ -]only\b(?= *([.;:,)]|$))
  - \b(this|changes?|PR|it) (is|are) tests?[ -]only\b(?= *([.;:,)]|$))
  - \b(PR|change) only (changes|touches|updates|adds) (the )?tests\W*$
  - \bno (production|product) code (changes|(is |was )?(changed|touched))\b
no_new_dependencies:
  - \b(no|zero|without( any)?) (new|additional|extra|added) ((runtime|production|external|third-party) )?(dependenc(y|ies)|deps)\b
  - \b(adds|added|introduces) no (new )?((runtime|production|external|third-party) )?dependenc(y|ies)\b
  - (does not|doesn['’]t) (add|introduce) (any )?(new )?((runtime|production|external|third-party) )?dependenc(y|ies)\b
  - \bno dependenc(y|ies) (changes|(were |are )?added)\b
  - '^\W{0,4}((new|added|additional|external) )?(dependenc(y|ies)|deps)( (added|changes))?\W+(none|no)\b(?= *([^\w\s]|$|added|new))'
no_breaking_change:
  - \b(no|without( any)?) breaking (API )?changes?\b
  - (\bnot|n['’]t) a breaking change\b|\b(this|change|PR) is non-breaking\b
  - (^\W*|\b(this|it|changes?|PR) (is|are|remains|stays) )(fully |100% )?backwards?.compatible\b
  - '^\W*breaking changes?\W+(none|no)\b(?= *([^\w\s]|$))'
all_tests_pass:
  - \ball (the )?(\d+ )?((existing|unit|new|and) )*tests (still |now )?(pass(es|ed)?|are (passing|green)|passing|continue to pass)\b
  - \b(full|whole|entire) (test )?suite (still )?(passes|passed|is green)\b
  - ^\W*(the )?(existing )?tests (still )?pass(ed)?\b

# Around an assurance (§), words that narrow it to a part of the change.
qualifiers:
  - §\W{0,3}((is |are )?(intended|expected|made|added|introduced|needed)\W{1,3})?(for|when|if|unless|except|other than|besides|apart|aside|beyond|outside|otherwise|by default|with|in|on|to|at|under|there|but|only)\b(?! (this (PR|change|pull request)|the public API))
  - \b(otherwise|else|elsewhere|other|others|rest|remaining|when|if|unless|except|apart|aside|default|mostly|almost|not|would|this part|that part)\b[^.;]*§
  - ^\W{0,4}for\b[^.;]*§

# At the end of an assurance (§), words that tie it to the change wherever it stands.
of_the_change:
  - only§ (change|PR|fix|update|edit|pull)|\bcode\b.*§

# Labels before an assurance that leave it about the whole change.
labels_of_the_change:
  - (\w+ )?(summary|overview|description|tl ?dr|notes?|nb|important|risks?( level| assessment)?|impact|scope|type( of change)?|kind|changes?|behaviou?r|compatibility|refactor\w*|clean.?up|chore|result|reason|n/a|none|low|needed|required|applicable)

# Titles under which "tests only" tells how the change was tried, and "comments only" how it was documented.
test_titles: ['\b(coverage|tests?|testing|tested)\b']
docs_titles: ['\W*(docs?|documentation)( \w+)?\W*']

# A sentence that owns up to a change of behaviour.
changes_of_behaviour:
  - '\b(fix(es|ed)?(?!:? [\w/-]*#\d)|now|no longer|(?<!no )breaking|deprecat\w+)\b'
  - ^(?!.*\btest).*\b(add(s|ed)?|supports?|implement(s|ed)?|introduce[sd]?)\b

# Said of a test.
fails_on_the_base:
  - \bfail(s|ed)? (without|before|on \W?(main|master|the base))\b

# Code that may only build or test a project, so that "docs only" is doubtful and not plainly false.
tooling:
  - (^|/)(\.\w[\w-]*|scripts?|tools?|ci|website|site)/|\bconf(ig)?\.\w+$|(^|/)(setup|noxfile)\.py$
