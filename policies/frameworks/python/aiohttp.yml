servers: [aiohttp]
aliases:
  Request: |
    aiohttp.{web,web_request}.{Request,BaseRequest}
    aiohttp.web.View.request
  aiohttp.ClientSession: |
    aiohttp.client.ClientSession
sources:
  request text: |
    Request.{match_info,rel_url,post,multipart,text,read}
sinks:
  ssrf: |
    aiohttp.ClientSession.{get,post,put,patch,delete,head,options,ws_connect}(0|url)
    aiohttp.{ClientSession.,}request(1|url)
  path: |
    aiohttp.web.FileResponse(0|path)
  redirect: |
    aiohttp.web.HTTP{Found,SeeOther,MovedPermanently,TemporaryRedirect,PermanentRedirect}(0|location)
  html: |
    aiohttp.web.Response(text|body) if content_type ~ html
