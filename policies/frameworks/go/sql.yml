# database/sql, sqlx, pgx, GORM, xorm, bun and Squirrel.
sinks:
  sql: |
    {sql,sqlx}.{DB,Tx,Conn,Open,Connect}.{Begin.,BeginTx.,}{Query,QueryRow,Prepare,Exec,Queryx,QueryRowx,MustExec,NamedExec,NamedQuery}
    {sql,sqlx}.{DB,Tx,Conn,Open,Connect}.{Begin.,BeginTx.,}{Query,QueryRow,Prepare,Exec,Queryx,QueryRowx}Context(1)
    ?.*{db,conn,tx,database}.{Query,QueryRow,Prepare,Exec}Context(1)
    sqlx.**.{Select,Get}(1)
    sqlx.**.{Select,Get}Context(2)
    {pgx,pgxpool}.**.{Query,QueryRow,Exec}(1)
    {gorm,xorm,bun}.**.{Raw,Exec,Where,Or,Not,Order,OrderBy,Group,Having,Joins,Select,Table,Expr,SQL,OrderExpr,NewRaw}
    squirrel.**.{Where,OrderBy,GroupBy,From,Expr}
    ?.*{db,conn,pool,tx,database}.{Query,QueryRow,Prepare,Exec}
    ?.*{db,tx,database}.**.{Raw,Where,Order,Having,Joins}
  query-text: |
    ?.{Query,QueryRow,Prepare,Exec,Raw,Where,Select,Get}{,Context}(0, 1)
sanitizers:
  sql: |
    pq.{QuoteIdentifier,QuoteLiteral}
    pgx.Identifier.Sanitize
    squirrel.**.ToSql
