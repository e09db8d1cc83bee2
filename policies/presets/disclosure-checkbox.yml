# For a template that offers boxes under "AI assistance", such as "none was used" and "used, and I have read it all".
requirements:
  - id: disclosure-checkbox
    rule: Tick exactly one box under `## AI assistance` in the description, the one that is true.
    why: A box that must be chosen cannot be skipped by accident.
    enforced_by: [{check: description, checkboxes: {section: AI assistance, need: one}}]
