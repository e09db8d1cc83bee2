sinks:
  template: |
    template.**.Parse
    {pongo2.FromString,raymond.Parse,raymond.Render}
  html: |
    template.{HTML,JS,HTMLAttr}
    templ.Raw
  code: |
    {goja,otto,lua,interp}.**.{RunString,Run,DoString,Eval}
operations:
  same: |
    template.{HTML,JS,Must}
