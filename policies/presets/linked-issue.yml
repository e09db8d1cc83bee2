# Work is agreed in an issue before it is proposed.
requirements:
  - id: linked-issue
    rule: 'Name the issue that the change is for in the description, as `Fixes #123` or a link. If there is none, ask.'
    why: A change that nobody asked for costs a review all the same.
    enforced_by: [{check: description, linked_issue: true}]
