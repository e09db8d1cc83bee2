# With Beego.
sources:
  request text: |
    fiber.Ctx.{Params,Query,Queries,FormValue,FormFile,Get,Cookies,Body}
    {beego,web}.Controller.{GetString,GetStrings,GetFile,Input}
    {beego,web}.Controller.Ctx.Input.{Param,Query,RequestBody}
  request json: |
    fiber.Ctx.{Body,Query,Params}Parser(0)
sinks:
  path: |
    fiber.Ctx.{SendFile,Download}
    fiber.Ctx.SaveFile(1)
  redirect: |
    {fiber.Ctx,beego.Controller,web.Controller}.Redirect
