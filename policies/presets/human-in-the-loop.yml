# Every change, marked as an agent's or not, has a reason, an owner and another human's approval, and none can be waived.
accountability: everyone
requirements:
  - {id: grounded-rationale, locked: true}
  - {id: named-owner, locked: true}
  - {id: independent-approval, locked: true}
