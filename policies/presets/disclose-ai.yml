# The description says whether an AI tool helped, and how.
requirements:
  - id: disclose-ai
    rule: Under `## AI assistance` in the description, name each AI tool that you used and what it did, or say that you used none.
    why: Reviewers read generated code for different faults.
    enforced_by: [{check: description, sections: [AI assistance]}]
