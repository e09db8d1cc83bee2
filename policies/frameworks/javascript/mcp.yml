# What a model passes to a tool. It says whatever the text that it has read tells it to.
callbacks:
  tool: |
    **.{tool,registerTool}(-1)
    **.addTool(execute)
  mcp.Request: |
    **.setRequestHandler(1)
aliases:
  mcp.Request: |
    @modelcontextprotocol.**.CallToolRequest
sources:
  tool: |
    mcp.Request.params.{arguments,uri}
