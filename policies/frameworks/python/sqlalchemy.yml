# With SQLModel and Flask-SQLAlchemy, which export its names again; Peewee and Tortoise.
aliases:
  sqlalchemy: |
    sqlmodel
    sqlalchemy.{sql,sql.expression,sql.elements,future}
    flask_sqlalchemy.SQLAlchemy
sinks:
  sql: |
    sqlalchemy.{text,literal_column,TextClause,DDL}(0|text)
    sqlalchemy.**.{execute,exec}(0|statement)
    ?.db.text
    peewee.{SQL,RawQuery}
    {peewee,playhouse,tortoise}.**.{raw,execute_query,execute_query_dict,execute_script,RawSQL}
  mass-assignment: |
    **.{filter,filter_by}.update(0|**)
operations:
  # A query builder binds its values, and those that take text are sinks themselves.
  fetches: |
    {sqlalchemy,peewee}.*
    {select,insert,update,delete,text}
    **.{where,filter,filter_by,order_by,group_by,having,outerjoin,select_from,limit,offset,returning,bindparams}
    sqlalchemy.**.{values,join,options,on_conflict_*,quote}
