# What the request objects of all frameworks share. Each framework's file gives its own class the name `Request`.
inputs: [route]
signatures:
  "Request?": ['\w*\((request|req)(, .*)?\)']
sources:
  request text: |
    Request.{args,form,forms,values,params,cookies,headers,query,query_string,files,stream,body,url,path,referrer,host}
  request json: |
    Request.{json,get_json,media,get_media}
  request: |
    Request.data
attributes:
  redirect, ssrf: |
    Request.{url,path,full_path,get_full_path,build_absolute_uri,referrer,host,host_url,base_url}
    Request.{headers,META}.{Referer,referer,HTTP_REFERER,Host,host,HTTP_HOST}
  nothing: |
    Request.url.{scheme,port,netloc,hostname}
    Request.{files,FILES}.**.{size,content_length,temporary_file_path}
aliases:
  Request: |
    **.*{View,ViewSet,Handler,Resource,Controller}.request
handlers:
  route: |
    ?.{get,post,put,patch,delete,api_route,websocket} if ^[/{]
  page: |
    ?.route
sinks:
  redirect: |
    **.headers.{Location,location}=
  session: |
    Request.session.*=(0, 1)
    Request.session.update
sanitizers:
  # An OAuth client puts its arguments in the query, and a storage service signs the address itself.
  redirect: |
    **.*{auth,Auth}*{url,uri,Url}
    **.{generate_presigned_url,get_absolute_url}
