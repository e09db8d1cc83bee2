# With execa, ShellJS and ssh2.
aliases:
  child_process.spawn: |
    cross-spawn
sinks:
  command: |
    child_process.{exec,execSync}
    child_process.{spawn,spawnSync,execFile,execFileSync}(0, 1) if shell
    execa.{execaCommand,execaCommandSync,command,commandSync}
    execa{,.execa,.execaSync}(0, 1) if shell
    {shelljs,sudo-prompt,@actions.exec}.exec
    ssh2.**.exec
    node-ssh.**.execCommand
    ?.{execSync,execAsync,execPromise}
    {node-cmd.run,node-cmd.runSync,child-process-promise.exec,promisify-child-process.exec,await-exec,node-powershell.**.invoke}
    node-ssh.**.exec
  argv: |
    child_process.{spawn,spawnSync,execFile,execFileSync,fork}(0, 1) unless shell
    execa{,.execa,.execaSync}(0, 1) unless shell
    {Bun.spawn,Bun.spawnSync}
    node-pty.spawn(0, 1)
    @modelcontextprotocol.**.StdioClientTransport(command, args)
    {tinyexec.x,nano-spawn,@expo.spawn-async}(0, 1)
    Deno.Command(0, args)
sanitizers:
  command: |
    {shell-quote.quote,shell-escape,shescape.**.quote,shlex.quote}
