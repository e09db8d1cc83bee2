handlers:
  request: |
    @nestjs.common.Query
    ?.Query
  request text: |
    @nestjs.common.{Param,Headers,UploadedFile,UploadedFiles}
  request json: |
    @nestjs.{common.Body,graphql.Args,websockets.MessageBody}
    {routing-controllers,tsoa,type-graphql}.{Body,Param,QueryParam,Path,Arg}
  Request: |
    @nestjs.common.{Req,Request}
  Response: |
    @nestjs.common.{Res,Response}
