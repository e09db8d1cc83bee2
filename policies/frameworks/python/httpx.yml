aliases:
  httpx.Client: |
    httpx.AsyncClient
sinks:
  ssrf: |
    httpx.{Client.,}{get,post,put,patch,delete,head,options}(0|url)
    httpx.{Client.,}{request,stream,build_request,Request}(1|url)
    httpx.Client(base_url)
