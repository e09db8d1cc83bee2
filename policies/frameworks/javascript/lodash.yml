aliases:
  lodash: |
    {_,lodash-es,underscore}
sinks:
  prototype: |
    lodash.{set,setWith,update}(1)
    {dot-prop.set,dot-prop.setProperty,object-path.set,set-value,dset.dset}(1)
sanitizers:
  fields: |
    lodash.pick
  regex: |
    {lodash.escapeRegExp,escape-string-regexp}
operations:
  gets: |
    lodash.get(0, 1, 2)
  same: |
    lodash.{clone,cloneDeep,trim,toLower,compact,uniq,omit}
  each: |
    lodash.{map,each,forEach}(0, 1)
