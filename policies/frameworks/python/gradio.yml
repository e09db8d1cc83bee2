inputs: [gradio]
callbacks:
  request...: |
    gradio.{Interface,ChatInterface}(0|fn)
    gradio.**.{click,submit,change,upload,select,input,then,success,load}(0|fn)
    gradio.on(1|fn)
aliases:
  Request: |
    gradio.Request
