# With Quart and Werkzeug.
servers: [flask, quart, werkzeug, flask_restful, flask_restx]
aliases:
  flask: |
    quart
  Request: |
    flask.{request,Request,globals.request}
    werkzeug.{wrappers.,}Request
sources:
  request text: |
    Request.{view_args,get_data,full_path,host_url,base_url,user_agent,authorization}
    flask_{restful,restx}.**.parse_args
    flask_wtf.**.data
  request json: |
    flask_restx.*.payload
handlers:
  page: |
    flask.{Flask,Blueprint}.{route,get,post,put,patch,delete}
    flask_{appbuilder,admin}.**.expose
  request: |
    flask.views.MethodView.{get,post,put,patch,delete}
    {flask_restful,flask_restx,flask_smorest}.Resource.{get,post,put,patch,delete}
    {flask_socketio,socketio}.*.{on,event}
    flask_sock.Sock.route
sinks:
  path: |
    {flask,werkzeug.utils}.send_file(0|path_or_file)
    Request.files.**.save(0|dst)
    ?.*{file,upload,image,photo,avatar}*.save
  path, folder: |
    {flask,werkzeug.utils}.send_from_directory(0|directory)
  redirect: |
    {flask,werkzeug.utils}.redirect(0|location)
  template: |
    flask.{render_template_string,stream_template_string}(0|source)
  page: |
    flask.make_response
    {flask,werkzeug.wrappers}.Response(0|response) unless mimetype|content_type ~ ^(?!text/html).
  session: |
    flask.session.*=(0, 1)
    flask.session.update
sanitizers:
  all: |
    werkzeug.utils.secure_filename
    Request.*.get if type ~ ^(int|float|bool)$
  path: |
    {flask,werkzeug.utils,werkzeug.security}.safe_join
operations:
  nothing: |
    flask.{render_template,render_template_string,jsonify,url_for,redirect,send_file,send_from_directory,make_response,Response,flash}
    flask.json.jsonify
  exits: |
    {flask.,werkzeug.exceptions.,flask_restful.,flask_restx.,}abort
