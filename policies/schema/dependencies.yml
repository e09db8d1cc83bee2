lookups:
  description: Services to ask about new dependencies. Package names and versions go to these addresses and no others.
  type: object
  additionalProperties: false
  properties:
    pypi: {type: string, pattern: &address "^https?://[^/@\\s]+(/\\S*)?$", description: "A Python simple index, as pip's --index-url."}
    npm: {type: string, pattern: *address, description: An npm registry.}
    go: {type: string, pattern: *address, description: A Go module proxy.}
    osv: {type: string, pattern: *address, description: "An OSV API, without the /v1."}
    min_age_days: {type: integer, minimum: 0, description: A package younger than this goes to the approver. The default is 14.}
    private: {$ref: "#/$defs/strings", description: "Names never to look up, where * stands for any text."}
