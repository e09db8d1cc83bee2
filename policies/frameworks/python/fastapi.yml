# With Starlette and Litestar.
servers: [fastapi, starlette, litestar]
aliases:
  Request: |
    {fastapi,fastapi.requests,starlette.requests,litestar}.Request
    {fastapi,starlette.websockets}.WebSocket
sources:
  request text: |
    Request.{path_params,query_params,receive_text,receive_bytes,iter_text}
  request json: |
    Request.{receive_json,iter_json}
handlers:
  request: |
    fastapi.{FastAPI,APIRouter}.{get,post,put,patch,delete,head,options,api_route,websocket}
    litestar.{get,post,put,patch,delete,route}
callbacks:
  request...: |
    fastapi.{FastAPI,APIRouter}.add_api_route(1|endpoint)
sinks:
  path: |
    {fastapi,starlette}.responses.FileResponse(0|path)
    litestar.response.File(0|path)
  redirect: |
    {fastapi,starlette}.responses.RedirectResponse(0|url)
    litestar.response.Redirect(0|path)
  html: |
    {fastapi,starlette}.responses.HTMLResponse(0|content)
    {fastapi,fastapi.responses,starlette.responses}.Response(0|content) if media_type ~ html
operations:
  nothing: |
    **.{TemplateResponse,JSONResponse,HTMLResponse,RedirectResponse,FileResponse,url_for,url_path_for}
