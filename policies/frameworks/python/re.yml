sinks:
  regex: |
    {re,regex}.{compile,search,match,fullmatch,findall,finditer,sub,subn,split}(0|pattern)
sanitizers:
  regex: |
    {re,regex}.escape
operations:
  same: |
    {re,regex}.compile
  searches: |
    {re,regex}.{search,findall}(1, 0)
    {re,regex}.compile.{search,findall}(0, self)
  matches: |
    {re,regex}.match(1, 0)
    {re,regex}.compile.match(0, self)
  matches fully: |
    {re,regex}.fullmatch(1, 0)
    {re,regex}.compile.fullmatch(0, self)
  replaces regex: |
    {re,regex}.sub(2, 0, 1)
    {re,regex}.compile.sub(1, self, 0)
  splits: |
    {re,regex}.split(1)
