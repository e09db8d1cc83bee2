inputs: [streamlit]
sources:
  request text: |
    streamlit.**.{text_input,text_area,chat_input,file_uploader}
    streamlit.{query_params,experimental_get_query_params}
sinks:
  html: |
    streamlit.**.{markdown,write,caption} if unsafe_allow_html
    streamlit.components.v1.html
operations:
  exits: |
    streamlit.stop
