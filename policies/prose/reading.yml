# Patterns for reading a description. Other languages match none, and pass on what they name.

# Blocks that a tool adds, quoting the task or summarising the diff. They are not the author's words.
inserts:
  - '<details>\s*<summary>Original prompt</summary>[\s\S]*?(?:</details>|\Z)'
  - '(?<![^\n])<!-- This is an auto-generated comment[\s\S]*?(?:<!-- end of auto-generated comment[^<>]*>|\Z)'
  - '(?<![^\n])<!-- CURSOR_SUMMARY -->[\s\S]*?(?:<!-- /CURSOR_SUMMARY -->|\Z)'

# Lines that sign a description.
footers:
  - '[\W_]*(generated|made|written) (with|by) [\w .-]{1,30}(\(https?:\S+\))?[\W_]*$'
  - '(co-authored|signed-off|assisted)-by:'

# Under Owner, words after which a mention is of someone else.
bystanders:
  - '(?<![\w@/-])(?:cc|fyi|thanks|review(?:ers?|ed by)?|approvers?)\b(?![\w-])'

# Under Scope, a clause about what the change leaves alone.
out_of_scope:
  - (?<![\w/.-])(no|not|nothing|never|without|except|excluding|untouched|unchanged|unaffected|out of scope)(?![\w/-])
  - n['’]t\b

# Around a word (§), signs that it is a name in the code and no ordinary word.
about_code:
  - § (function|method|class|helper|handler|command|returns?|returned|raise[sd]|throws|threw|is called|was called)\b
  - \b(function|method|class|helper|calls?|called|calling) §

# Before a name (§) in its clause, or straight after it, words that say that it is left alone.
left_alone:
  - (\bno|\bnot|\bnever|\bwithout|n['’]t) +(\w+ +)?(chang|touch|modif|alter|affect|edit|updat)\w*\b[^.;,]*§
  - §\W{0,4}((itself|is|are|was|were|remains?|stays?|left|has|have|been|deliberately|intentionally) +)*(unchanged|untouched|unaffected|unmodified|as (it )?is|not (been )?(changed|touched|modified|affected))\b

# Words that say nothing of any one change: grammar, and the vocabulary of editing and of praise.
common_words:
  - a about above across after again all already also an and another any are as at be because been before being below
  - between both but by can could did do does doing done each either else etc even every few for from further had has
  - have here how if in into is it its itself just let like made make makes making many may might more most much must
  - new no nor not now of off on once one only onto or other our out over own per rather same see several should since
  - so some still such than that the their them then there these they this those through to too under until up upon us
  - use used uses using very via was way we well were what when where whether which while who why will with within
  - without would yet you your
  - add added adding adds address addressed addresses adjust adjusted change changed changes closes commit create created
  - creates delete deleted described details discussed edit edited file files fix fixed fixes implement implemented
  - implementation implements include included includes introduce introduced introduces issue issues modified modify pr
  - pull refactor refactored refs related remove removed removes request requested resolve resolved resolves summary test
  - tests ticket update updated updates
  - accordingly align aligns application appropriate best better bug bugs cleaner code codebase comprehensive correct
  - correctly easier efficiency efficient enhance enhanced enhancement enhancements enhances ensure ensures ensuring
  - expected experience follow following follows forward functionality future general going good help helps important
  - improve improved improvement improvements improves improving industry logic maintain maintainability maintainable
  - minor misc modern necessary need needed needs overall practice practices problem project proper properly quality
  - readability readable reliability reliable required robust robustness seamless small software standard standards
  - structure stuff system things throughout user users various work working works
