extends:
  description: Rulebooks that this one builds on, each a preset's name, a path, or a git repository pinned to a commit.
  type: [string, object, array]
  <<: &rulebook
    minLength: 1
    required: [git, commit]
    additionalProperties: false
    properties:
      git: {type: string, minLength: 1, description: The repository's address.}
      commit: {type: string, description: "A full commit hash, since a branch or a tag can move."}
      path: {type: string, minLength: 1, description: "The file there. Without it, policy.yml or .prgate/policy.yml."}
  items: {type: [string, object], <<: *rulebook}
instruction_budget:
  description: The tokens that an always-loaded instruction file may hold before `prgate policy lint` warns.
  type: integer
  minimum: 1
forbidden_commands:
  description: Commands that `prgate hook` refuses to agents, each with what to do instead. false allows one again.
  type: object
  propertyNames: {pattern: '\S'}
  additionalProperties: {type: [string, boolean], minLength: 1}
