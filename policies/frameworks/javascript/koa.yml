aliases:
  Request: |
    {koa,Koa}.{Context,ParameterizedContext}
    @koa.router.RouterContext
    egg.Controller.ctx
    @adonisjs.core.http.HttpContext
signatures:
  Request: ['[\w$]*\(ctx, next\)']
  "Request?": ['[\w$]*\(ctx\)']
callbacks:
  Request: |
    {koa,koa-router,@koa.router}.**.{get,post,put,patch,delete,all,use}
sources:
  request text: |
    Request.{querystring,input,qs}
sinks:
  html-string: |
    Request.body=
  path: |
    koa-send(1) unless root
operations:
  exits: |
    Request.throw
