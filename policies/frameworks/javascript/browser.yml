aliases:
  location: |
    {window,document}.location
  document: |
    window.document
sources:
  browser: |
    location.{search,hash,href}
    document.{referrer,URL,documentURI}
    window.name
    message.data
callbacks:
  message: |
    {window.,}addEventListener(1) if 0 ~ ^message$
attributes:
  redirect: |
    location.href
    document.{referrer,URL}
sinks:
  html: |
    **.{innerHTML,outerHTML,srcdoc,__html}=
    **.insertAdjacentHTML(1)
    document.{write,writeln}
    **.{createContextualFragment,bypassSecurityTrustHtml,setHTMLUnsafe}
    {$,jQuery,jquery}.**.html
    lit.**.unsafeHTML
    d3.**.html
    {sweetalert2,Swal}.fire(html)
  redirect: |
    {location,location.href,window.location}=
    location.{assign,replace}
    window.open
sanitizers:
  html: |
    {dompurify,isomorphic-dompurify,DOMPurify}.**.sanitize
    {sanitize-html,xss,xss.filterXSS,escape-html,html-escaper.escape,he.encode,he.escape,html-entities.encode,validator.escape,lodash.escape,escapeHtml}
    react-dom.server.render*
