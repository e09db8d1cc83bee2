# With Parse and Socket.IO, whose handlers are given plain values.
signatures:
  request, _: ['fn\(inputs(, exits)?\)']
  _, request json: ['[\w$]*\(socket, (data|payload|params)(, \w+)?\)']
sources:
  request json: |
    parse.Request.params
callbacks:
  parse.Request: |
    Parse.Cloud.define(1)
