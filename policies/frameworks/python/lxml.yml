# With the other libraries that evaluate XPath.
sinks:
  xml: |
    lxml.{etree,objectify}.{fromstring,XML,parse,iterparse,fromstringlist}(0|text|source) unless resolve_entities ~ ^(false|internal)$
  xpath: |
    {lxml,parsel,scrapy}.**.xpath
    lxml.etree.{XPath,ETXPath}
    {lxml,xml.etree,defusedxml}.**.{find,findall,findtext,iterfind}
    elementpath.{select,iter_select}(1)
    ?.xpath
    ?.*{root,tree,doc,document,element,xml}.{find,findall,findtext,iterfind}
  code: |
    lxml.etree.XSLT
