# gorilla/mux, chi, httprouter and WebSockets.
sources:
  request text: |
    {mux.Vars,chi.URLParam,chi.URLParamFromCtx,httprouter.Params.ByName}
    websocket.**.ReadMessage
  request json: |
    render.{Bind,Decode,DecodeJSON}(1)
    websocket.**.ReadJSON(0)
