# tRPC, GraphQL resolvers, WebSockets, Electron's messages and AWS Lambda.
signatures:
  _, request json: ['\w*\((_+|_?parent|_?root), (args|\{.*\})(, .*)?\)']
  aws.Event: ['handler\(event(, \w+)*\)']
aliases:
  aws.Event: |
    aws-lambda.APIGatewayProxyEvent*
callbacks:
  trpc: |
    ?.*procedure.**.{query,mutation}
  request json: |
    {socket.io,ws}.**.on(1) if 0 ~ ^(?!connect|disconnect|close|error|listening)
  socket.io: |
    {socket.io,ws}.**.on(1) if 0 ~ ^connect
  "_, tool...": |
    electron.ipcMain.{handle,on}(1)
sources:
  request json: |
    trpc.input
  request text: |
    aws.Event.{body,headers,queryStringParameters,pathParameters}
sinks:
  program: |
    electron.shell.{openExternal,openPath}
