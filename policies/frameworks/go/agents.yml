# What a model passes to a tool, and its answers.
sources:
  tool: |
    mcp.CallToolRequest.{Params,GetArguments,GetString,RequireString,GetStringSlice}
    mcp.{ParseString,ExtractString}
  model: |
    openai.**.CreateChatCompletion
    **.{Chat.Completions,Messages}.New
    **.GenerateContent
    llms.GenerateFromSinglePrompt
signatures:
  _, _, tool: ['\w*\(\w+, (req|request|_), (args|input|params)\)']
