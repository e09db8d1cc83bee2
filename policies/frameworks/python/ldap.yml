sinks:
  ldap: |
    ldap3.**.{search,paged_search}(1|search_filter)
    ldap.**.{search,search_s,search_st,search_ext,search_ext_s}(2|filterstr)
    flask_simpleldap.LDAP.{get_object_details,get_user_groups,get_group_members,bind_user}(0|user|group)
    bonsai.**.search(2|filter_exp)
    ?.*{ldap,conn,connection}*.search(1|search_filter)
    ?.{search_s,search_ext_s}(2|filterstr)
sanitizers:
  ldap: |
    **.{escape_filter_chars,filter_format,escape_filter_exp}
