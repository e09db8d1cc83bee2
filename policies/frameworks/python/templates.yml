# Jinja, MarkupSafe, Mako and the cleaners of HTML. Jinja's sandboxes are no sinks.
aliases:
  markupsafe.Markup: |
    {flask,jinja2}.Markup
sinks:
  template: |
    jinja2.{Template,environment.Template}(0|source)
    jinja2.{Environment,environment.Environment,nativetypes.NativeEnvironment}.{from_string,compile_expression}(0|source)
    **.jinja_env.from_string
    {mako.template,Cheetah.Template}.Template(0|text)
    chameleon.PageTemplate
  html: |
    markupsafe.Markup
sanitizers:
  html: |
    {markupsafe,flask}.{escape,escape_silent}
    markupsafe.Markup
    markupsafe.Markup.{format,__mod__,escape,join}
    {bleach,nh3}.{clean,linkify,clean_text}
    bleach.**.Cleaner.clean
operations:
  same: |
    markupsafe.{Markup,escape}
  nothing: |
    **.render
