# The tools of agent frameworks, and the answers of their agents.
inputs: [function_tool, smolagents, strands, crewai, claude_agent_sdk, agno, haystack, pydantic_ai, semantic_kernel, autogen, autogen_core, llama_index, adk, dify_plugin, qwen_agent]
handlers:
  tool: |
    {agents,livekit.agents}.function_tool
    {smolagents,strands,crewai.tools,claude_agent_sdk,agno.tools,haystack.tools}.tool
    pydantic_ai.**.{tool,tool_plain}
    semantic_kernel.**.kernel_function
    ?.register_for_{llm,execution}
    {crewai,crewai_tools,smolagents}.**.*Tool.{_run,forward}
    dify_plugin.Tool._invoke
    qwen_agent.**.*Tool.call
callbacks:
  tool...: |
    {llama_index,autogen_core,google.adk}.**.{FunctionTool,FunctionTool.from_defaults}(0|fn|func)
    {pydantic_ai,google.adk,agno}.**.*Agent(tools)
sources:
  model: |
    agents.Runner.{run,run_sync}
    {pydantic_ai,smolagents,agno}.**.*Agent.{run,run_sync}
    llama_index.**.{complete,acomplete,chat,achat,predict}
