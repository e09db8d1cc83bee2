# The tools of the AI SDK, LangChain, Mastra and OpenAI's agents, and the answers of models.
callbacks:
  tool: |
    {ai,@openai.agents,@mastra.core.tools}.{tool,createTool}(execute)
    {@langchain,langchain}.**.{tool,DynamicTool,DynamicStructuredTool}(func|0)
    @anthropic-ai.claude-agent-sdk.tool(-1)
handlers:
  tool: |
    {@langchain,langchain}.**.*Tool._call
sources:
  model: |
    **.chat.completions.{create,parse}
    **.{messages,responses}.create if model
    **.generateContent
    ai.{generateText,generateObject,streamText}
    ollama.**.{chat,generate}
    {@langchain,langchain}.**.Chat*.**.invoke
sinks:
  ssrf: |
    {@langchain,langchain}.**.{CheerioWebBase,PuppeteerWebBase,PlaywrightWebBase,RecursiveUrl}Loader
