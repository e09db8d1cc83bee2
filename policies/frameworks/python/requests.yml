# With the clients that copy its interface.
aliases:
  requests: |
    {niquests,curl_cffi.requests,cloudscraper.create_scraper,requests_cache}
  requests.Session: |
    requests.{session,sessions.Session,CachedSession,AsyncSession}
    requests_oauthlib.OAuth2Session
sinks:
  ssrf: |
    requests.{Session.,api.,}{get,post,put,patch,delete,head,options}(0|url)
    requests.{Session.,api.,}{request,Request}(1|url)
    ?.*{http,http_client,http_session,client_session,requests}.{get,post,put,patch,delete,head,fetch}(0|url)
sources:
  archive: |
    requests.**.{get,post}.headers
