# Every new source file states its licence.
requirements:
  - id: spdx-headers
    rule: Begin each new source file with the `SPDX-License-Identifier:` comment that its neighbours have.
    why: A file that is copied elsewhere takes its licence with it.
    enforced_by:
      - check: content
        paths: ["*.{c,h,cc,cpp,go,java,js,jsx,py,rs,sh,ts,tsx}"]
        header: 'SPDX-License-Identifier: *\S'
