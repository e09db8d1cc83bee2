# Strawberry, Ariadne and Graphene.
inputs: [strawberry, ariadne, graphene]
handlers:
  request: |
    strawberry.{field,mutation,subscription}
    ariadne.*Type.field
signatures:
  _, _, request...: ['(resolve_\w+|mutate)\(\w+, info, .*\)']
  _, request...: ['(resolve_\w+|mutate)\(info, .*\)']
