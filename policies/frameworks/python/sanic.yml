servers: [sanic]
aliases:
  Request: |
    sanic.{request.,}Request
    sanic.request
  sanic.response: |
    sanic.response.convenience
handlers:
  request: |
    sanic.{Sanic,Blueprint}.{route,get,post,put,patch,delete,websocket}
sinks:
  path: |
    sanic.{response.,}{file,file_stream}(0|location)
  redirect: |
    sanic.{response.,}redirect(0|to)
  html: |
    sanic.{response.,}html
