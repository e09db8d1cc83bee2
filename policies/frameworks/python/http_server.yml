# The standard library's server, and plain WSGI and ASGI.
inputs: [BaseHTTPRequestHandler, SimpleHTTPRequestHandler, start_response, asgi, FieldStorage]
sources:
  request text: |
    http.server.*RequestHandler.{path,headers,rfile,requestline}
    wsgi.{QUERY_STRING,PATH_INFO,HTTP_*}
    cgi.FieldStorage
    {Request.scope,asgi}.{path,raw_path,query_string}
signatures:
  wsgi: ['\w*\(environ, start_response\)']
  asgi: ['\w*\(scope, receive, send\)']
sinks:
  redirect: |
    http.server.*RequestHandler.send_header(1) if 0 ~ (?i)^location$
