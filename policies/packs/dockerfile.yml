# What only a Dockerfile can get wrong. Its commands are held to shell.yml as well.
covers: [dockerfile]
suffix: .txt
# A rule is run only if its `mentions` matches a changed file.
reach: file
syntax: shell

rules:
  - id: dockerfile-root
    languages: [regex]
    severity: INFO
    message: The image is left running as root.
    metadata:
      cwe: [250]
      fix: End the last stage with `USER` and an account that has no privileges.
      mentions: '(?i)\bUSER\s+(root|0)'
    pattern-regex: '(?ims)^[ \t]*USER[ \t]+(root|0)(:\w+)?[ \t]*$(?!.*^[ \t]*(USER|FROM)\s)'

  - id: dockerfile-secret
    languages: [regex]
    severity: WARNING
    message: A credential is stored in the image, where everyone who pulls it can read it.
    metadata:
      cwe: [798, 538]
      fix: Use `RUN --mount=type=secret` while building, and set the variable when the container starts.
      mentions: '(?i:ENV)\b.*(PASSW|SECRET|_KEY|_TOKEN)'
      hides_values: true
    pattern-regex: '(?m)^[ \t]*(?i:ENV)\b[^\n]*?\s\K(?!\w*PUBLIC|VITE_|REACT_APP_)\w*(PASSWORD|PASSWD|SECRET|SECRET_KEY|API_KEY|ACCESS_KEY|PRIVATE_KEY|_TOKEN)(?=[= ]["'']?[^\s"''/])(?![= ]["'']?(?i:true|false|yes|no|0|1)\b)(?![^\n]*\n(?s:.*)^[ \t]*(?i:FROM)\s)'

  - id: dockerfile-unverified-add
    languages: [regex]
    severity: WARNING
    message: A file is fetched without TLS or a checksum, so anyone on the network can replace it.
    metadata:
      cwe: [494]
      fix: Use an `https` address, and pass `--checksum=sha256:...`.
      mentions: '(?i)\bADD\s.*http://'
    pattern-regex: '(?im)^[ \t]*ADD\s(?![^\n]*--checksum=)[^\n]*?\bhttp://\S+'
