# What the request and response objects of all frameworks share. A context that holds the request is named like it.
servers: [http, https, express, fastify, koa, hono, next, restify, "@hapi/hapi", "@nestjs/common", "next/server"]
aliases:
  Request: |
    {http,https,http2}.{IncomingMessage,Http2ServerRequest}
    Request.{req,request,raw}
  Response: |
    {http,https}.ServerResponse
    Request.{res,response}
signatures:
  Request, Response: ['[\w$]*\((_?(req|request)|\{[^{}]*\}), _?(res|resp|response|reply|h)(, \w+)?\)']
  _, Request, Response: ['\w*\((err|error), req, res(, \w+)?\)']
  "Request?": ['[\w$]*\((req|request)(, .*)?\)']
callbacks:
  Request, Response: |
    {http,https}.createServer
    ?.*{app,router,routes,server,fastify}.{get,post,put,patch,delete,all,use} if 0 ~ ^[/*]
sources:
  request: |
    Request.query
  request json: |
    Request.{body,json}
  request text: |
    Request.{params,param,headers,header,get,cookies,url,originalUrl,path,hostname,file,files,text,formData}
attributes:
  redirect, ssrf: |
    Request.{url,originalUrl,path,hostname,nextUrl}
    Request.{headers,get,header}.{host,Host,referer,Referer,referrer,Referrer}
  # The middleware that stores an upload chooses these.
  nothing: |
    Request.{file,files}.**.{path,filename,filepath,tempFilePath,destination,size}
sinks:
  page: |
    Response.**.{send,write,end}
  redirect: |
    {Response,Request}.**.{redirect,location}(0, 1)
    Response.**.{setHeader,set,header}(1) if 0 ~ (?i)^location$
    Response.writeHead(Location|location)
  html: |
    Response if Content-Type|content-type ~ html
sanitizers:
  # An OAuth client puts its arguments in the query, and a storage service signs the address itself.
  redirect: |
    **.*{auth,Auth}*{url,uri,Url,URL,Uri}
    **.getSignedUrl
