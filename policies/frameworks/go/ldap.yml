sinks:
  ldap: |
    ldap.NewSearchRequest(6)
    ldap.SearchRequest(Filter)
sanitizers:
  ldap: |
    ldap.EscapeFilter
