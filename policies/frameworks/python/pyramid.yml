servers: [pyramid, webob]
aliases:
  Request: |
    {pyramid.request,webob}.Request
sources:
  request text: |
    Request.{matchdict,subpath}
  request json: |
    Request.json_body
sinks:
  redirect: |
    pyramid.httpexceptions.HTTP{Found,SeeOther,MovedPermanently}(0|location)
  path: |
    pyramid.response.FileResponse
