servers: [cherrypy]
aliases:
  Request: |
    cherrypy.{request,serving.request}
handlers:
  page: |
    cherrypy.expose
sinks:
  path: |
    cherrypy.lib.static.{serve_file,serve_download}(0|path)
  redirect: |
    cherrypy.HTTPRedirect
