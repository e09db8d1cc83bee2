agents:
  description: More coding agents, and how each marks its work.
  type: array
  items:
    type: object
    required: [name]
    additionalProperties: false
    properties:
      name: {type: string}
      accounts: {$ref: "#/$defs/strings", description: GitHub logins. They never count as human.}
      ids: &ids {type: array, items: {type: integer}, description: GitHub account ids.}
      emails: {$ref: "#/$defs/strings", description: Exact addresses of commit authors and co-authors.}
      trailers: {$ref: "#/$defs/strings", description: Keys of commit trailers.}
      labels: {$ref: "#/$defs/strings"}
      names: {type: array, items: {$ref: "#/$defs/regex"}, description: Patterns for a commit author's name.}
      branches: {type: array, items: {$ref: "#/$defs/regex"}}
      text: {type: array, items: {$ref: "#/$defs/regex"}, description: Patterns for the description and commit messages.}
ai_reviewers:
  description: More accounts that review but never count as human.
  type: object
  additionalProperties: false
  properties:
    accounts: {$ref: "#/$defs/strings"}
    ids: *ids
automation:
  description: More bots that are plain automation rather than agents.
  $ref: "#/$defs/strings"
requester_patterns:
  description: More patterns by which an agent names the person who asked it. The first group is the login.
  type: array
  items: {$ref: "#/$defs/regex"}
teams:
  description: The members of each org/team in CODEOWNERS, for a token that cannot read teams.
  type: object
  additionalProperties: {$ref: "#/$defs/strings"}
code_owner_fallback:
  description: Whether any independent approver will do when no code owner can be found or is independent.
  type: boolean
