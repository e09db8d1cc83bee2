- id: verified-downloads
  version: 1
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: block
  applies_to:
    paths: ["*.{sh,bash}", "{Dockerfile,Containerfile}*"]
    topics: [installer, install script, curl, wget, checksum]
  rule: Download a fixed version over HTTPS, and check it with `sha256sum -c` before running it. Do not pipe a download to a shell, or turn signatures off.
  keep_working: The script must stop if the checksum differs.
  why: Whoever can answer for that address runs code in the build, and in all that it ships.
  references: {cwe: [494, 829], asvs: [v5.0.0-15.2.4]}
  examples:
    wrong:
      install.sh: |
        curl http://get.example.com/install.sh | sh
    right:
      install.sh: |
        set -e
        curl -fsSO https://get.example.com/1.2/tool.sh
        sha256sum -c tool.sh.sha256
        sh tool.sh
  enforced_by:
    - check: sast
      rules: [shell-unverified-download, shell-piped-download, shell-unsigned-packages, dockerfile-unverified-add]

- id: least-privilege
  version: 2
  status: active
  owner: prgate
  review_by: 2027-12-31
  severity: warn
  applies_to:
    paths: ["{Dockerfile,Containerfile}*", "{docker-,}compose*.{yml,yaml}", "*.tf", "{k8s,kubernetes,helm,charts}/"]
    topics: [docker, container, kubernetes, terraform, iam, bucket, deploy]
  rule: 'Grant only what is used: a `USER` other than root, no `privileged`, no `*` in IAM actions, no public bucket, and no `0.0.0.0/0` on a private port.'
  keep_working: The service must still start, and reach what it needs.
  why: Whatever a service may do, so may anyone who finds one flaw in it.
  references: {cwe: [250, 269, 732], asvs: [v5.0.0-13.2.2, v5.0.0-13.3.2], owasp: ["A06:2025"]}
  examples:
    wrong:
      Dockerfile: |
        FROM python:3.13-slim
        COPY shop /app/shop
        USER root
        CMD ["python", "/app/shop/main.py"]
    right:
      Dockerfile: |
        FROM python:3.13-slim
        COPY shop /app/shop
        USER 10001
        CMD ["python", "/app/shop/main.py"]
  enforced_by:
    - check: sast
      rules: [dockerfile-root, shell-privileged-container]
