aliases:
  Request: |
    gin.Context.Request
  http.ResponseWriter: |
    gin.Context.Writer
sources:
  request text: |
    gin.Context.{Default,Get,}{Query,PostForm}*
    gin.Context.{Param,Params,GetHeader,Cookie,FormFile,MultipartForm,GetRawData}
  request json: |
    gin.Context.{Should,Must,}Bind*(0)
sinks:
  path: |
    gin.Context.{File,FileAttachment}
    gin.Context.SaveUploadedFile(1)
  redirect: |
    gin.Context.Redirect(1)
  html: |
    gin.Context.Data(2) if 1 ~ ^text/html
