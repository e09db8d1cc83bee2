servers: [falcon]
aliases:
  Request: |
    falcon.{asgi.,}Request
signatures:
  Request, _, request...: ['on_(get|post|put|patch|delete)\w*\(\w+, \w+(, .*)?\)']
sources:
  request text: |
    Request.{get_param,get_param_as_list,get_header,bounded_stream}
sinks:
  redirect: |
    falcon.HTTP{Found,SeeOther,MovedPermanently,TemporaryRedirect}
