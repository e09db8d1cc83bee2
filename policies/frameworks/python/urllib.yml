aliases:
  urllib: |
    six.moves.urllib
attributes:
  "<host>": |
    **.{hostname,netloc,host}
  "<scheme>": |
    **.scheme
  query: |
    urllib.parse.*.query
sinks:
  ssrf: |
    urllib.request.{urlopen,urlretrieve,Request,build_opener.open}(0|url)
    http.client.{HTTPConnection,HTTPSConnection}(0|host)
    {urllib3.,urllib3.PoolManager.,urllib3.ProxyManager.}{request,urlopen}(1|url)
    httplib2.Http.request(0|uri)
    pycurl.Curl.setopt(1) if 0 ~ \.URL$
    {websockets.connect,websocket.create_connection,wget.download,feedparser.parse,trafilatura.fetch_url,newspaper.Article}
  path: |
    urllib.request.urlretrieve(1|filename)
sanitizers:
  ssrf: |
    urllib.request.Request
  html, command, sql: |
    urllib.parse.quote
  all: |
    urllib.parse.{quote_plus,urlencode}
    urllib.parse.quote if safe ~ ^$
operations:
  parses url: |
    urllib.parse.{urlparse,urlsplit}
    urllib.parse.urljoin(1, 0)
    {yarl.URL,httpx.URL,furl.furl,urllib3.util.parse_url}
  decodes: |
    urllib.parse.{unquote,unquote_plus,unquote_to_bytes,parse_qs,parse_qsl}
  holds: |
    urllib.parse.{urlunparse,urlunsplit,quote}
    urllib.request.Request
    **.{geturl,_replace}(self)
