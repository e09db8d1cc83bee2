servers: [bottle]
aliases:
  Request: |
    bottle.request
handlers:
  page: |
    bottle.{Bottle.,}{route,get,post,put,delete}
sinks:
  path, folder: |
    bottle.static_file(1|root)
  redirect: |
    bottle.redirect
  template: |
    bottle.{template,SimpleTemplate}
operations:
  exits: |
    bottle.abort
