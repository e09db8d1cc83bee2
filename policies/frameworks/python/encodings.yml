# The standard library's encodings, parsers and conversions.
sanitizers:
  all: |
    uuid.{UUID,uuid3,uuid5}
    decimal.Decimal
    {slugify.,django.utils.text.,}slugify
    hashlib.*
    base64.{urlsafe_b64encode,b32encode}
    binascii.hexlify
    mimetypes.guess_*
  html: |
    {html,cgi}.escape
    xml.sax.saxutils.{escape,quoteattr}
    {base64.b64encode,json.dumps}
  xpath: |
    xml.sax.saxutils.quoteattr
raises:
  all: |
    uuid.UUID
operations:
  parses: |
    {json,ujson,orjson,simplejson,json5,tomllib,toml,msgpack,xmltodict,plistlib}.{loads,load,unpackb,parse}
    {ast.literal_eval,yaml.safe_load,csv.reader,csv.DictReader}
  decodes: |
    base64.*decode*
    {html.unescape,codecs.decode,binascii.unhexlify,bytes.fromhex,zlib.decompress,gzip.decompress}
  holds: |
    {json.dumps,base64.b64encode,markdown.markdown,markdown2.markdown}
  formats braces: |
    string.Template.{substitute,safe_substitute}(self, ...)
  same: |
    {string.Template,functools.wraps,functools.lru_cache,functools.cache}
