aliases:
  fetch: |
    {node-fetch,cross-fetch,isomorphic-fetch,undici.fetch,cross-fetch.fetch}
  axios: |
    axios.{default,create,AxiosInstance}
    @nestjs.axios.HttpService
sinks:
  ssrf: |
    fetch
    {axios,got,ky,superagent,needle,request-promise}{,.get,.post,.put,.patch,.delete,.head,.request,.stream}(url|uri|baseURL|0)
    {http,https,follow-redirects.http,follow-redirects.https}.{get,request}(hostname|host|0)
    undici.{request,stream}
    {ws,ws.WebSocket}
    {puppeteer,puppeteer-core,playwright,playwright-core}.**.goto
    ?.page.goto
    http-proxy.**.web(target)
    {rss-parser.parseURL,jsdom.JSDOM.fromURL,open-graph-scraper}(url|0)
    {openai,openai.OpenAI}(baseURL)
    {wretch,phin,bent,download,eventsource,eventsource.EventSource,undici.Client,undici.Pool,node-ical.async.fromURL}(url|0)
    {link-preview-js.getLinkPreview,unfurl.js.unfurl,@extractus.article-extractor.extract,webdav.createClient}
    http-proxy-middleware.createProxyMiddleware(target)
    @modelcontextprotocol.**.{SSE,StreamableHTTP}ClientTransport
rejects:
  address: |
    {private-ip,ip.isPrivate,is-localhost-ip}
accepts:
  command, sql, path, html: |
    net.{isIP,isIPv4,isIPv6}
operations:
  same: |
    dns.**.{lookup,resolve,resolve4}
    ipaddr.js.{parse,process}
