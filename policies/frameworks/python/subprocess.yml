sinks:
  command: |
    subprocess.{run,call,check_call,check_output,Popen}(0|args) if shell
    subprocess.{getoutput,getstatusoutput}
    asyncio.{subprocess.,}create_subprocess_shell(0|cmd)
    pexpect.{spawn,run}
    **.exec_command(0|command)
    {fabric,invoke,asyncssh}.**.{run,sudo,local}
    docker.**.exec_run(0|cmd)
    ?.{run,Popen,call,check_output}(0|args) if shell
    {sh,plumbum}.**.{bash,sh}(1) if 0 ~ ^-c$
    pexpect.pxssh.**.sendline
    netmiko.**.{send_command,send_command_timing}
    winrm.**.{run_cmd,run_ps}
    asyncssh.**.create_process
    delegator.run
  argv: |
    subprocess.{run,call,check_call,check_output,Popen}(0|args) unless shell
    asyncio.{subprocess.,}create_subprocess_exec(...)
    {anyio,trio}.run_process
    pty.spawn
    psutil.Popen(0|args) unless shell
sanitizers:
  command: |
    {shlex,pipes}.quote
    shlex.join
    subprocess.list2cmdline
operations:
  splits: |
    shlex.split
  holds: |
    {shlex,pipes}.quote
    shlex.join
