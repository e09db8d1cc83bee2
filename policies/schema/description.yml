headings:
  description: More names for the description's sections. Letter case is ignored, and * stands for any words.
  type: object
  additionalProperties: false
  properties:
    rationale: &names {$ref: "#/$defs/strings"}
    evidence: *names
    owner: *names
    scope: *names
    behaviour: *names
    criteria: *names
    other: {$ref: "#/$defs/strings", description: Labels that only end the section before them.}
