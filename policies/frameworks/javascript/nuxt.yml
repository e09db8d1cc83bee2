sources:
  request: |
    {h3.,}getQuery
  request json: |
    {h3.,}readBody
  request text: |
    {h3.,}{getRouterParam,getRouterParams,getHeader,getRequestHeader,getCookie,readFormData,readMultipartFormData,readRawBody}
sinks:
  redirect: |
    {h3.,}sendRedirect(1)
  ssrf: |
    {h3.,}{proxyRequest,sendProxy}(1)
    {$fetch,ofetch,ofetch.ofetch}
