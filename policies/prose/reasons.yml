# What tells a reason from a list of edits.

# Praise that fits any change.
stock_phrases:
  - \b(best practices?|maintainab\w+|readab\w+|cleaner|robustness|code ?base)\b
  - \b(improve|enhance|increase|better)\w*( \w+){0,3} (quality|experience|structure)\b

# A sentence that starts by saying what was edited.
edit_statements:
  - <<opening>>(add|adjust|align|allow|apply|applie|bump|chang|clean|consolidat|contain|convert|creat|delet|document|drop|edit|enabl|export|expos|extend|extract|fix|implement|improv|includ|introduc|mak|made|mark|migrat|modif[yi]|mov|pass|pin|refactor|reformat|regenerat|remov|renam|replac|rewr[io]t|rework|set|simplif[yi]|split|support|switch|tid[yi]|touch|tweak|updat|upgrad|us|wire|wr[io]t)(e|e?s|[a-z]?ed|d|ing)?\b(?! +(is|are|was|were|has|have|had|can|could|did|does|do)\b)
  - <<opening>>(new|changes? (to|in)|files? changed)\b
  - \W{0,8}`[^`]+`\*{0,2}( in `[^`]+`)? *([:(]|[-–—→] |now\b|(is |was |has been )?(added|changed|updated|modified|deleted|removed|renamed)\b)
  - \W{0,8}[\w./-]{1,200}\.\w+\*{0,2} *([:(]|[-–—] )

# Words that give a cause, a purpose or the state of things before.
reason_cues:
  - \b(because|since|so|due to|caus\w+|in order to|otherwise|therefore|thus|hence|previously|formerly|used to|no longer|instead|rather than|until now|after|(needed|required|requested|reported) (by|for|to|in))\b
  - \b(to|which|that|this|and) (now )?(avoid|prevent|stop|allow|enable|let|help|match|mirror|keep|reduce|speed|save|ensure|support|fix|address|resolve|comply|align|unblock|prepare|make|catch|guard|protect|eliminate|restore|clarify|reflect)(e?s)?\b
  - \b(avoid|prevent|allow|enabl|lett|match|reduc|eliminat|ensur|mak|fix)ing\b
  - \bfor (\w+ )?(consistency|parity|compatibility|clarity|safety|security|performance|speed|convenience|debugging|accessibility)\b
  - \b(crash\w*|fail\w*|broke\w*|wrong\w*|incorrect\w*|invalid|missing|flaky|leak\w*|hang(s|ing)?|deadlock\w*|race|slow\w*|stale|outdated|obsolete|deprecated|unused|dead|duplicat\w+|redundant|typos?|regression|vulnerab\w+|insecure|unsafe|confus\w+|misleading|inconsisten\w+|silently|panic\w*|cannot|could not)\b
  - (couldn|didn|wasn|weren|can|doesn)['’]t\b
  - <<opening>>(fix(es|ed)?|prevents?|avoids?|allows?|enables?|(add(s|ed)? )?supports?( for)?) (?!`[^`]*`\W*$)(\S+ ){2}

# What may come before the verb of a sentence about the change itself.
opening:
  - '^[^\w`]{0,8}(?:(?:\*\*[^*`]{1,50}\*\*:?|[\w/() -]{1,30}:|\*\*`[^`]{1,200}`\*\*:?)[ *]{1,4}(?:[-–—] )?)?\*{0,2}(?:(?:I|we|it|this(?: (?:PR|pull request|change|commit|patch))?|the (?:PR|change|patch))(?:[''’]ve| have| has)? )?(?:(?:also|now|then|just|only|finally,?|additionally,?) )?'

# Titles above text that does not say why: checklists, instructions and plans.
no_reason_titles:
  - \b(check ?list|type of change|usage|examples?|screenshots?|future|follow.?ups?|next steps|todo|release information)\b

# An edit that nearly explains itself.
version_bumps:
  - \b(bump|upgrad|updat|pin)\w* .{0,80}(\bto|→) \W?v?\d+\.\d
