# Drivers that follow the DB-API, and clients like them.
sinks:
  sql: |
    {sqlite3,aiosqlite,apsw,psycopg,psycopg2,psycopg_pool,pg8000,aiopg,asyncpg,pymysql,MySQLdb,aiomysql,asyncmy,mariadb,mysql.connector}.**.{execute,executemany,executescript,mogrify,fetch,fetchrow,fetchval,copy_expert,execute_fetchall}(0|query|sql|operation)
    {pyodbc,pymssql,cx_Oracle,oracledb,duckdb,databases,snowflake,trino,prestodb,pyhive,cassandra,clickhouse_driver,clickhouse_connect}.**.{execute,executemany,sql,query,command,query_df,fetch_all,fetch_one,fetch_val}(0|query|sql)
    {google.cloud.bigquery,pyspark,influxdb,influxdb_client,neo4j,py2neo}.**.{query,sql,run,execute_query}(0|query)
    {psycopg,psycopg2}.sql.SQL
    {pandas,polars}.{read_sql,read_sql_query,read_database}(0|sql|query)
    **.{executemany,executescript,exec_driver_sql,execute_sql,fetchrow,fetchval}
    ?.{c,*con,*conn,*connection,*cur,*curs,*cursor,*pool,*db,*database,*session,*engine,spark,tx,connect}.{execute,fetch,fetch_all,fetch_one,query,sql}(0|query|sql)
    {sqlite_utils,records,dataset,pypika,oracledb,databricks.sql,redshift_connector,vertica_python,taos}.**.{execute,query}(0|sql|query)
    pymilvus.**.{query,delete}(expr|filter)
    {kuzu,falkordb,redisgraph,nebula3}.**.{execute,query}
  query-text: |
    ?.{execute,exec,execute_query,query,run_query,run,raw,sql}
  path: |
    {sqlite3,aiosqlite,duckdb}.connect(0|database)
sanitizers:
  sql: |
    {psycopg,psycopg2}.sql.{SQL,Identifier,Literal,Placeholder}
    {psycopg,psycopg2}.sql.SQL.{format,join}
    **.*{quote,escape}_{ident,identifier,name,string,literal}
    **.mogrify
