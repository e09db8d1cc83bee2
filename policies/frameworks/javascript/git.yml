# simple-git hands its arguments to git, whose options can run commands.
sinks:
  argument: |
    simple-git.**.{raw,clone,fetch,pull,push,checkout,diff,log,show,listRemote,addRemote}(0, 1)
