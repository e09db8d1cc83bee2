inputs: [langchain, langchain_core, langchain_community]
handlers:
  tool: |
    langchain*.**.tool
    langchain*.**.*Tool.{_run,_arun}
callbacks:
  tool...: |
    langchain*.**.{Tool,StructuredTool,from_function}(func|coroutine|0)
sources:
  model: |
    langchain*.**.{Chat*,*LLM,OpenAI,Ollama,*Chain,AgentExecutor,init_chat_model}.**.{invoke,ainvoke,run,arun,predict,apredict,stream}
sinks:
  code: |
    langchain*.**.Python*REPL*.{run,invoke}
  command: |
    langchain*.**.{ShellTool,BashProcess}.{run,invoke}
  sql: |
    langchain*.**.{SQLDatabase,Neo4jGraph}.**.{run,run_no_throw,query}
  ssrf: |
    langchain*.**.{WebBase,RecursiveUrl,Sitemap,AsyncHtml,UnstructuredURL,SeleniumURL,PlaywrightURL}Loader(0|web_path|url|urls)
  path: |
    langchain*.**.{Text,PyPDF,CSV,Directory,UnstructuredFile,Docx2txt,JSON}Loader(0|file_path|path)
    langchain*.**.load_prompt
  template: |
    langchain*.**.from_template if template_format ~ jinja2
  deserialization: |
    langchain*.**.FAISS.{load_local,deserialize_from_bytes} if allow_dangerous_deserialization
