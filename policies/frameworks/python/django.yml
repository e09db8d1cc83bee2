# With Django REST framework, Django Ninja and Channels.
servers: [django, rest_framework, ninja]
aliases:
  Request: |
    django.{http,http.request}.HttpRequest
    django.core.handlers.*.{WSGIRequest,ASGIRequest}
    rest_framework.request.Request
sources:
  request text: |
    Request.{GET,POST,FILES,COOKIES,META,path_info,query_params,get_full_path,build_absolute_uri}
    **.*{View,ViewSet}.kwargs
handlers:
  route: |
    ninja.*.{get,post,put,patch,delete}
  request: |
    channels.**.{receive,receive_json}
attributes:
  routed: |
    **.*{View,ViewSet}.kwargs.*
  same: |
    **.{cleaned_data,validated_data}
sinks:
  sql: |
    **.objects.**.raw(0|raw_query)
    django.db.{connection,connections}.**.{execute,executemany}
    {django.**.,}RawSQL(0|sql)
    **.extra(where, select, tables, order_by)
  redirect: |
    {django.shortcuts.,}redirect(0|to)
    django.**.HttpResponse{Redirect,PermanentRedirect}(0|redirect_to)
  html: |
    django.**.HttpResponse{,BadRequest,NotFound,Forbidden,ServerError}(0|content) unless content_type ~ ^(?!text/html).
    django.utils.{safestring,html}.{mark_safe,SafeString,format_html}
    django.**.StreamingHttpResponse(0) if content_type ~ html
  template: |
    django.template.{Template,base.Template}
    django.template.**.from_string
  mass-assignment: |
    **.objects.**.{create,update,get_or_create,update_or_create}(**)
    **.{Model,Document,DeclarativeBase,declarative_base}(**)
  path: |
    django.views.static.serve(document_root)
    django.core.files.storage.FileSystemStorage(0|location)
sanitizers:
  html: |
    django.utils.html.{escape,conditional_escape,escapejs,format_html,format_html_join,mark_safe,json_script}
    django.utils.safestring.mark_safe
  path: |
    django.utils._os.safe_join
    django.**.get_valid_{filename,name}
accepts:
  host: |
    django.utils.http.{url_has_allowed_host_and_scheme,is_safe_url}(0|url)
operations:
  nothing: |
    {django.shortcuts.,django.urls.,django.template.loader.,}{render,render_to_string,reverse,reverse_lazy,resolve_url}
    django.http.JsonResponse
    **.as_{p,div,ul,table}
  fetches: |
    **.save
    **.objects.**.*
