aliases:
  Request: |
    http.Request
    Request.{WithContext,Clone}
  http.Client: |
    http.DefaultClient
sources:
  request text: |
    Request.{URL,Header,Body,Form,PostForm,MultipartForm,MultipartReader,RequestURI,FormValue,PostFormValue,FormFile,PathValue,Cookie,Cookies,Referer,UserAgent,BasicAuth}
attributes:
  redirect, ssrf: |
    Request.{RequestURI,Referer,URL}
  "<host>": |
    **.Host
  "<scheme>": |
    **.Scheme
  # mime/multipart has already cut the folders off.
  path: |
    **.Filename
sinks:
  ssrf: |
    http.{Client.,}{Get,Head,Post,PostForm}
    {http,retryablehttp}.NewRequest(1)
    {http,retryablehttp}.NewRequestWithContext(2)
    httputil.NewSingleHostReverseProxy
    net.{Dial,DialTimeout}(1)
    {resty,req}.**.{Get,Post,Put,Patch,Delete,Head}
    {fasthttp,colly,gofeed,chromedp,websocket}.**.{SetRequestURI,Visit,ParseURL,Navigate,Dial}
    git.{PlainClone,PlainCloneContext,Clone}(URL)
    ?.httpClient.{Get,Head,Post}
    fasthttp.{Get,Post}(1)
    {grequests,htmlquery,goquery,readability}.{Get,Post,LoadURL,NewDocument,FromURL}(0)
  redirect: |
    http.Redirect(2)
    http.ResponseWriter.Header.{Set,Add}(1) if 0 ~ (?i)^location$
  path: |
    http.ServeFile(2)
    http.Dir
  sniffed-page: |
    http.ResponseWriter.Write
    {io.WriteString,fmt.Fprint,fmt.Fprintln}(1) if 0 ~ ResponseWriter
  sniffed-page, printf: |
    fmt.Fprintf(1, 2...) if 0 ~ ResponseWriter
sanitizers:
  all: |
    url.QueryEscape
    url.Values.Encode
    **.Query.Encode
  "html, command, ssrf, redirect, /": |
    url.PathEscape
  command, sql, path, html: |
    {net.ParseIP,netip.ParseAddr}
  # An OAuth client puts its arguments in the query.
  redirect: |
    **.*Auth*URL
rejects:
  address: |
    **.{IsPrivate,IsLoopback,IsLinkLocalUnicast,IsUnspecified}(self)
operations:
  parses url: |
    url.{Parse,ParseRequestURI}
    url.URL(Host)
    url.JoinPath
    url.**.ResolveReference(0, self)
  host: |
    **.Hostname(self)
  decodes: |
    url.{QueryUnescape,PathUnescape,ParseQuery}
    {Request.URL,url.Parse}.Query(self)
  same: |
    net.{LookupIP,LookupHost,ParseIP}
    netip.ParseAddr
    **.String(self)
    http.MaxBytesReader(1)
  sends: |
    http.Client.Do(self, 0)
  holds: |
    http.NewRequest(1)
    http.NewRequestWithContext(2)
