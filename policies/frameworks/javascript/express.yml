aliases:
  Request: |
    {express,Express,express-serve-static-core,restify}.Request
  Response: |
    {express,Express,express-serve-static-core,restify}.Response
callbacks:
  Request, Response: |
    {express,restify,polka}.**.{get,post,put,patch,delete,all,use,head,options}
sinks:
  path: |
    Response.**.{sendFile,sendfile,download} unless root
    **.mv
    Response.render
  path, folder: |
    Response.**.{sendFile,download}(root)
sanitizers:
  fields, text: |
    express-validator.matchedData
