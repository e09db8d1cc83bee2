# gorilla/mux, chi, httprouter, Macaron, Iris, Hertz, fasthttp, go-restful, GoFrame, go-zero, Connect and WebSockets.
sources:
  request text: |
    {mux.Vars,chi.URLParam,chi.URLParamFromCtx,httprouter.Params.ByName}
    websocket.**.ReadMessage
    macaron.Context.{Query,QueryTrim,QueryStrings,Params,GetCookie,GetFile}
    iris.Context.{URLParam,URLParamDefault,URLParamTrim,FormValue,PostValue,GetHeader,GetCookie,FormFile}
    app.RequestContext.{Query,DefaultQuery,Param,PostForm,FormValue,GetHeader,FormFile}
    fasthttp.RequestCtx.{QueryArgs,PostArgs,FormValue,PostBody,Path,UserValue}
    restful.Request.{PathParameter,QueryParameter,HeaderParameter,BodyParameter}
    ghttp.Request.{Get,GetQuery,GetForm,GetRouter}
    connect.Request.Msg
  request json: |
    render.{Bind,Decode,DecodeJSON}(1)
    websocket.**.ReadJSON(0)
    iris.Context.Read{JSON,Form,Query,Body}(0)
    app.RequestContext.Bind*(0)
    restful.Request.ReadEntity(0)
    httpx.Parse{,JsonBody,Form,Path}(1)
sinks:
  redirect: |
    {macaron,iris}.Context.Redirect
  path: |
    {macaron,iris}.Context.{ServeFile,SendFile}
    app.RequestContext.File
