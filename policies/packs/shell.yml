# Shell scripts, and the commands of a Dockerfile. The rules are regular expressions, since Semgrep's grammars for
# both reject common syntax. They see one command a line, with comments and messages blanked.
covers: [shell, dockerfile]
# Windows has another syntax.
except: [.bat, .cmd]
suffix: .txt
# A rule is run only if its `mentions` matches a changed command.
reach: command
syntax: shell

rules:
  - id: shell-unverified-download
    languages: [regex]
    severity: ERROR
    message: A download is run as a script, and anyone on the network can replace it.
    metadata:
      cwe: [494, 295]
      fix: Download over HTTPS with the certificate checked, and compare the file's checksum before running it.
      mentions: &pipes-download '\b(curl|wget)\s.*\||[(`]\s*(curl|wget)\s'
    patterns:
      - pattern-either: &run-download
          - pattern-regex: '\b(curl|wget)\s([^\n|;&]|&(?![& ]))*\|\s*(sudo(\s+-\S+)*\s+)?(env\s+)?(\w+=\S*\s+)*(\S*/)?((ba|z|da|k)?sh\b|(python[\d.]*|perl|ruby|node)(?=[ \t]*(-\s|$|&&|;)))'
          - pattern-regex: '(\b(ba|z|da|k)?sh\s+(-\w+\s+)*|\beval\s+|\bsource\s+|(?<!\S)\.\s+)["'']?(\$\(|<\(|`)\s*(curl|wget)\s[^\n)`]*'
      - pattern-either:
          - pattern-regex: '\bcurl\b[^\n|;&]*\s(-[fsSLivgIOJN#46]*k[a-zA-Z]*|--insecure)\b'
          - pattern-regex: '\s--no-check-certificate\b'
          - pattern-regex: '\s["'']?http://(?!localhost\b|127\.)'

  - id: shell-piped-download
    languages: [regex]
    severity: INFO
    message: A download is run as a script, whatever the server sends that day.
    metadata:
      cwe: [494]
      fix: Download a fixed version to a file, and compare its checksum before running it.
      mentions: *pipes-download
    pattern-either: *run-download

  - id: shell-tls
    languages: [regex]
    severity: WARNING
    message: The server's certificate is not checked, so anyone on the network can stand in for it.
    metadata:
      cwe: [295]
      fix: Leave the check on. For a private authority, pass its certificate (`--cacert`, `SSL_CERT_FILE`).
      mentions: '(?i)\bcurl\b.*\s-\w*k|insecure|no-check-cert|TLS_REJECT|HTTPSVERIFY|ssl.?(no.)?verify|strict.ssl|trusted-host'
    pattern-either:
      - pattern-regex: '\bcurl\b(?![^\n|;&]*(//(localhost|127\.0\.0\.1|\[::1\])[:/"''\s]|\s-o\s*/dev/null))[^\n|;&]*\s(-[fsSLivgIOJN#46]*k[a-zA-Z]*|--insecure)(?=[\s"'']|$)'
      - pattern-regex: '\bwget\b(?![^\n|;&]*//(localhost|127\.0\.0\.1|\[::1\])[:/"''\s])[^\n|;&]*\s--no-check-certificate\b'
      - pattern-regex: '\b(NODE_TLS_REJECT_UNAUTHORIZED|PYTHONHTTPSVERIFY)[= ]["'']?0\b'
      - pattern-regex: '\bGIT_SSL_NO_VERIFY[= ]["'']?(1|true)\b'
      - pattern-regex: '(?i)\b(http\.sslVerify|strict[-_]ssl|ssl_verify)["'']?[= ]["'']?false\b'
      - pattern-regex: '\s\K--(trusted-host|allow-insecure-host)[= ](?!localhost\b|127\.)\S+'
      - pattern-regex: '\s\K--insecure-skip-tls-verify(?!=false)'

  - id: shell-host-key
    languages: [regex]
    severity: WARNING
    message: Any SSH host key is accepted, so the server can be impersonated.
    metadata:
      cwe: [295]
      fix: Put the server's key in `known_hosts`, or use `StrictHostKeyChecking=accept-new`.
      mentions: '(?i)StrictHostKey'
    pattern-regex: '(?i)\bStrictHostKeyChecking[= ](no|off)\b(?![^\n;&|]*[@ ](localhost|127\.0\.0\.1)\b)'

  - id: shell-unsigned-packages
    languages: [regex]
    severity: WARNING
    message: Packages are installed without checking their signatures.
    metadata:
      cwe: [494, 347]
      fix: Add the repository's signing key, and leave the check on.
      mentions: '--allow-(un|insecure)|--no-?gpg'
    pattern-either:
      - pattern-regex: '\b(apt|apt-get|aptitude)\s[^\n|;&]*\K--allow-(unauthenticated|insecure-repositories)\b'
      - pattern-regex: '\s\K--(nogpgcheck|no-gpg-checks)\b'
      - pattern-regex: '\bapk\s[^\n|;&]*\K--allow-untrusted\b(?![^\n|;&]*\.apk\b)'

  - id: shell-world-writable
    languages: [regex]
    severity: INFO
    message: The file is made writable by everyone.
    metadata:
      cwe: [732]
      fix: Give the file to the user who needs it with `chown`, and use a mode such as `750`.
      mentions: 'chmod.*(\d\d[2367]\b|[+=][rxX]*w)'
    pattern-regex: '(\bchmod\s+(-\w+\s+)*|--chmod=)(0?[0-7][0-7][2367]|[ug]*[ao][ugo]*[+=][rxX]*w[rxX]*)(?=\s(?!/dev/|/tmp\s))'

  - id: shell-eval
    languages: [regex]
    severity: WARNING
    message: Text from a request or a pull request is run as a command.
    metadata:
      cwe: [78]
      fix: Pass the value as one quoted argument, and do not give it to `eval` or `sh -c`.
      mentions: '(\beval|sh\s+-\w*c)\s.*\$'
    pattern-regex: '(\beval\s+|\b(ba|z|da)?sh\s+-\w*c\s+(?=\"))[^\n;|]*\$\{?(QUERY_STRING|REQUEST_URI|PATH_INFO|HTTP_(?!PROXY|PORT)[A-Z_]+|SSH_ORIGINAL_COMMAND|GITHUB_HEAD_REF|(PR|ISSUE|COMMENT)_(TITLE|BODY)|CI_COMMIT_(MESSAGE|TITLE))\b'

  - id: shell-privileged-container
    languages: [regex]
    severity: INFO
    message: The container is given full control of its host.
    metadata:
      cwe: [250]
      fix: Grant only the capabilities that it needs, with `--cap-add`.
      mentions: '--privileged|docker\.sock'
    pattern-regex: '\b(docker|podman)\s+(container\s+)?(run|create)\b[^\n|;&]*\s(--privileged(?!=false)|(-v|--volume)[= ]["'']?(/var)?/run/docker\.sock)\b'
