withhold_security_findings:
  description: >-
    For an author without write access, the comment, annotations and job summary give only the number of security
    findings. Maintainers see them through SARIF upload or `prgate check --pr`.
  type: boolean
