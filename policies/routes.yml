# How web frameworks declare routes. Every framework also has a method or a decorator for each HTTP verb.
# What one framework of a language lists is accepted in all its files, since routers are passed from file to file.
#
#   decorators      further decorators that make a function a route, with their default methods ([] is any)
#   registrations   further calls that take a path and a handler
#   routers         calls that make a router
#   groups          methods that make a router below another
#   middleware      methods that put a guard on a router
#   options         keywords and class attributes that hold guards
#   views           base classes whose methods are routes, as a regular expression
#   actions         methods of such a class, beyond the verbs
#   hooks           methods of such a class that run before the handler
#   procedures      methods that end a chain which declares a remote call
#   files           globs of files whose exports are routes, each with the exports beyond the verbs
#
# These two hold only in a file that imports one of the framework's `modules`:
#   handler_first   the guards follow the handler
#   any_order       middleware also guards the routes that were added before it

python:
  Flask, Quart, Sanic and Bottle:
    decorators: {route: [GET], expose: []}
    registrations: [add_url_rule, add_route]
    routers: [Flask, Quart, Sanic, Bottle, Blueprint, Namespace]
    middleware: [before_request, on_request, middleware]
    options: [decorators, method_decorators]
    views: MethodView|HTTPMethodView|Resource
    hooks: [dispatch_request]
  FastAPI, Starlette and Litestar:
    decorators: {api_route: [GET], websocket: [GET]}
    registrations: [add_api_route, Route]
    routers: [FastAPI, APIRouter, Starlette]
    options: [dependencies, guards, middleware]
    views: HTTPEndpoint
  Django, its REST framework and Ninja:
    modules: [django, rest_framework, ninja]
    decorators: {api_view: [GET], action: [GET]}
    registrations: [path, re_path]
    routers: [NinjaAPI, Router]
    options: [permission_classes, authentication_classes, auth, permission_required]
    views: \w*(View|ViewSet)
    actions: {list: GET, retrieve: GET, create: POST, update: PUT, partial_update: PATCH, destroy: DELETE, form_valid: POST}
    hooks: [dispatch, initial, get_permissions, test_func]
    # A function that takes this first is a view, though its path is in another file.
    view_parameter: request
  aiohttp and Tornado:
    registrations: [add_get, add_post, add_put, add_patch, add_delete, web.get, web.post, web.put, web.patch, web.delete]
    routers: [RouteTableDef]
    views: \w*(Request|Base|API)Handler
    hooks: [prepare]

javascript:
  Express, Koa, Hono and Elysia:
    registrations: [all]
    routers: [express, Router, Hono, OpenAPIHono, Elysia, createRouter]
    groups: [route, basePath, group]
    middleware: [use]
  Fastify and hapi:
    modules: [fastify, "@hapi/hapi"]
    any_order: true
    routers: [fastify, Fastify]
    groups: [register]
    middleware: [addHook]
    options: [preHandler, preValidation, onRequest, beforeHandle, auth]
  NestJS:
    decorators: {All: []}
  tRPC:
    procedures: {query: GET, mutation: POST}
  Next.js, SvelteKit, Astro, Nuxt and Remix:
    files:
      "**/app/**/route.{js,ts,jsx,tsx}": {}
      "**/pages/api/**/*.{js,ts}": {default: []}
      "+server.{js,ts}": {}
      "**/server/{api,routes}/**/*.{js,ts}": {default: []}
      "**/app/routes/**/*.{js,ts,jsx,tsx}": {loader: [GET], action: [POST]}

go:
  net/http, chi, Gin and Fiber:
    registrations: [Handle, HandleFunc, Any, All]
    groups: [Group, Route, With]
    middleware: [Use]
  gorilla/mux:
    modules: [github.com/gorilla/mux]
    any_order: true
    groups: [PathPrefix, Subrouter]
  Echo:
    modules: [github.com/labstack/echo]
    handler_first: true
    any_order: true

# What routers are called in a file that does not make them, as a regular expression.
router_names: (?i)(^|\.)(\w*(router|routes|mux)|app|server|fastify)$
