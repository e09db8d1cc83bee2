version:
  description: The version of this file's format.
  const: 1
mode:
  description: With observe, the verdict is reported but the exit status and the GitHub status are success.
  enum: [enforce, observe]
accountability:
  description: Whose changes need a rationale, evidence, an owner and an approval.
  enum: [agents, everyone]
approvals:
  description: How many independent humans must approve. A review finding needs one even when this is 0.
  type: integer
  minimum: 0
solo:
  description: An owner with write access may approve alone.
  type: boolean
severity:
  description: The severity of every finding of a requirement, by the requirement's id.
  type: object
  additionalProperties: {enum: [block, review, warn, "off"]}
waivers:
  description: Exceptions to a requirement, each with a reason and a last day.
  type: array
  items:
    type: object
    required: [requirement, reason, expires]
    additionalProperties: false
    properties:
      requirement: {type: string}
      paths: {$ref: "#/$defs/globs"}
      reason: {type: string, minLength: 1}
      expires: {type: string, format: date}
requirements:
  description: Rules that agents are told and checks enforce. Reusing a bundled id replaces the fields given.
  type: array
  items:
    type: object
    required: [id]
    additionalProperties: false
    properties:
      id: {type: string, pattern: "^[A-Za-z0-9][A-Za-z0-9._-]*$"}
      rule: {type: string, minLength: 1, description: "What to do, naming the API, path or command."}
      severity: {enum: [block, review, warn], description: The most severe that its findings can be.}
      version: {type: integer, minimum: 1}
      status: {enum: [draft, active, retired]}
      owner: {type: string}
      review_by: {type: string, format: date}
      locked: {type: boolean, description: It cannot be waived or loosened.}
      keep_working: {type: string, description: What following the rule must not break.}
      why: {type: string}
      applies_to:
        type: object
        additionalProperties: false
        properties:
          paths: {$ref: "#/$defs/globs"}
          topics: {$ref: "#/$defs/strings"}
          frameworks: {$ref: "#/$defs/strings"}
          always: {type: boolean, description: Tell agents of it whatever their task.}
      references:
        type: object
        additionalProperties: false
        properties:
          cwe: {type: array, items: {type: integer}}
          asvs: {$ref: "#/$defs/strings"}
          owasp: {$ref: "#/$defs/strings"}
      examples:
        type: object
        required: [wrong, right]
        additionalProperties: false
        properties:
          base: &files {type: object, additionalProperties: {type: [string, "null"]}}
          wrong: *files
          right: *files
      enforced_by:
        type: array
        items: {$ref: "#/$defs/enforcement"}
