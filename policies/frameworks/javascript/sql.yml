# Drivers, and the raw parts of Knex, Sequelize, TypeORM, Prisma, Drizzle and Kysely.
sinks:
  sql: |
    {pg,mysql,mysql2,mariadb,mssql,oracledb,sqlite,sqlite3,better-sqlite3,bun:sqlite,duckdb,pg-promise,@libsql.client,@neondatabase.serverless,@clickhouse.client}.**.{query,execute,exec,prepare}(text|sql|query|0)
    {sqlite,sqlite3,duckdb}.{Database,open,verbose.Database}.{run,get,all,each}
    pg-promise.**.{any,one,oneOrNone,many,none}
    {sequelize,typeorm,knex,drizzle-orm,kysely,postgres,@prisma.client,@mikro-orm.core}.**.{query,literal,raw,unsafe}
    **.{whereRaw,orWhereRaw,andWhereRaw,havingRaw,orderByRaw,joinRaw,groupByRaw,$queryRawUnsafe,$executeRawUnsafe}
    **.createQueryBuilder.**.{where,andWhere,orWhere,having,orderBy,addOrderBy,groupBy}
    neo4j-driver.**.{run,executeQuery}
    ?.*{db,database,pool,conn,connection,knex,sequelize,sql,sqlite,tx,trx,datasource,manager,runner,pg}.{query,execute,exec,prepare,raw,unsafe,literal}
  query-text: |
    ?.{query,execute,exec,prepare,run,get,all,each,where,andWhere,orWhere}
  mass-assignment: |
    **.prisma.*.{create,update,upsert}(data)
    @prisma.client.**.{create,update,upsert}(data)
sanitizers:
  sql: |
    {mysql,mysql2,sqlstring,sequelize,pg,pg-format,mariadb}.**.{escape,escapeId,escapeLiteral,escapeIdentifier,format,ident}
    pg-format
    ?.sequelize.escape
    **.{sequelize,connection,pool,db}.{escape,escapeId}
