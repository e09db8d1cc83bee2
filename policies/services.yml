# The servers that `services` starts by name. `run` and `ready` are shell commands, which are given $PORT and an empty
# folder, $DATA. `env` goes to them and to the tests, with {port}, {user}, {password} and {database} filled in.
postgres:
  port: 5432
  user: postgres
  password: postgres
  database: postgres
  # Debian keeps the server's programs off the PATH.
  run: |
    for folder in /usr/lib/postgresql/*/bin; do PATH="$folder:$PATH"; done
    initdb --pgdata "$DATA/cluster" --username "$PGUSER" --auth trust --encoding UTF8 --no-sync
    [ "$PGDATABASE" = postgres ] || echo "CREATE DATABASE \"$PGDATABASE\"" | postgres --single -F -D "$DATA/cluster" postgres
    exec postgres -F -D "$DATA/cluster" -h 127.0.0.1 -p "$PORT" -k ""
  ready: |
    for folder in /usr/lib/postgresql/*/bin; do PATH="$folder:$PATH"; done
    pg_isready
  programs: [initdb, postgres, pg_isready]
  package: postgresql
  env:
    DATABASE_URL: postgresql://{user}:{password}@127.0.0.1:{port}/{database}
    PGHOST: 127.0.0.1
    PGPORT: "{port}"
    PGUSER: "{user}"
    PGPASSWORD: "{password}"
    PGDATABASE: "{database}"
redis:
  port: 6379
  run: exec redis-server --bind 127.0.0.1 --port "$PORT" --dir "$DATA" --save ""
  programs: [redis-server]
  package: redis-server
  env:
    REDIS_URL: redis://127.0.0.1:{port}
