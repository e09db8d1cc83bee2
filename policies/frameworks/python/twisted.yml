# With web.py, Klein and NiceGUI.
inputs: [twisted, klein, nicegui]
signatures:
  Request: ['render_(GET|POST|PUT|DELETE)\(request\)']
handlers:
  request: |
    nicegui.ui.page
    nicegui.app.{get,post,put,patch,delete}
    klein.Klein.route
sources:
  request text: |
    web.{input,data,cookies}
    nicegui.ui.{input,textarea}.value
sinks:
  redirect: |
    web.{seeother,redirect,found}
    twisted.web.util.redirectTo
  path: |
    twisted.web.static.File
  html: |
    nicegui.ui.html
