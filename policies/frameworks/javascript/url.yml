aliases:
  URL: |
    url.URL
attributes:
  "<host>": |
    **.{hostname,host,origin}
  "<scheme>": |
    **.protocol
  query: |
    **.{searchParams,search}
    url.parse.query
operations:
  parses url: |
    {URL,URL.parse}(0, 1)
    url.parse
    url.resolve(1, 0)
  decodes: |
    URLSearchParams
  nothing: |
    **.searchParams.{set,append}
  same: |
    **.clone(self)
sanitizers:
  all: |
    URLSearchParams.toString
    {querystring,qs}.stringify
