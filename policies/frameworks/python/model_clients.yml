# A model's answer can be steered by any text in its prompt.
inputs: [openai, anthropic, litellm, ollama, cohere, mistralai, generate_content, invoke_model]
sources:
  model: |
    **.chat.completions.{create,parse}
    openai.**.{ChatCompletion,Completion,completions,responses}.{create,acreate,parse}
    **.{messages,responses}.create if model
    **.generate_content{,_async}
    {google.generativeai,google.genai,vertexai}.**.send_message
    litellm.{completion,acompletion}
    {ollama,cohere}.**.{chat,generate}
    mistralai.**.chat.complete
    boto3.**.{invoke_model,converse}
sinks:
  ssrf: |
    {openai,anthropic,ollama}.{OpenAI,AsyncOpenAI,Anthropic,AsyncAnthropic,Client}(base_url|host)
    litellm.{completion,acompletion}(api_base|base_url)
