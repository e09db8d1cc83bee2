# LDAP and XPath.
sinks:
  ldap: |
    {ldapjs,ldapts,activedirectory}.**.search(filter)
    ?.search(filter)
  xpath: |
    xpath.{select,select1,evaluate,parse,useNamespaces}
    document.evaluate
    {libxmljs,libxmljs2}.**.{get,find}
sanitizers:
  ldap: |
    ldap-escape.filter
    {ldapjs,ldapts,ldap-filter}.**.escape
    **.{Equality,Substring,Presence,And,Or,Not}Filter
