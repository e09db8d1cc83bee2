# What a model passes to a tool. It says whatever the text that it has read tells it to.
inputs: [mcp, fastmcp, call_tool]
handlers:
  tool: |
    {mcp,fastmcp}.**.{tool,call_tool,resource,read_resource,prompt,get_prompt}
    ?.{tool,call_tool,read_resource}
callbacks:
  tool...: |
    {mcp,fastmcp}.**.{add_tool,from_function}(0|fn)
