aliases:
  Request: |
    echo.Context.Request
sources:
  request text: |
    echo.Context.{Param,ParamValues,QueryParam,QueryParams,QueryString,FormValue,FormParams,FormFile,MultipartForm,Cookie}
  request json: |
    echo.Context.Bind(0)
sinks:
  path: |
    echo.Context.{File,Attachment,Inline}
  redirect: |
    echo.Context.Redirect(1)
  html: |
    echo.Context.{HTML,HTMLBlob}(1)
