# With Jupyter's server, which is built on it.
servers: [tornado, jupyter_server, notebook]
sources:
  request text: |
    **.*Handler.get_{argument,arguments,query_argument,query_arguments,body_argument,body_arguments,cookie}
    Request.{arguments,query_arguments,body_arguments,uri}
  request json: |
    **.*Handler.get_json_body
handlers:
  request: |
    {tornado,jupyter_server,notebook}.**.*Handler.{get,post,put,patch,delete,head,on_message}
sinks:
  page: |
    **.{Request,Base,Jupyter}Handler.{write,finish}
  redirect: |
    **.*Handler.redirect(0|url)
  ssrf: |
    tornado.httpclient.{AsyncHTTPClient.fetch,HTTPClient.fetch,HTTPRequest}(0|url)
  template: |
    tornado.template.Template
sanitizers:
  html: |
    tornado.escape.{xhtml_escape,url_escape,json_encode}
  ssrf: |
    tornado.httpclient.HTTPRequest
operations:
  parses: |
    tornado.escape.json_decode
