# With Elysia.
aliases:
  Request: |
    hono.Context
callbacks:
  Request: |
    {hono,elysia}.**.{get,post,put,patch,delete,all,use,on}
sources:
  request text: |
    Request.{queries,parseBody}
sinks:
  html: |
    Request.html
    hono.html.raw
