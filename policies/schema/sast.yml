sast:
  description: Settings of the security scan.
  type: object
  additionalProperties: false
  properties:
    rules:
      description: Files or folders of Semgrep rules to run besides those in .prgate/semgrep/, read from the base branch.
      type: array
      items: {type: string, minLength: 1, format: repository-path}
