# GitPython hands its arguments to git, whose options can run commands.
sinks:
  argument: |
    git.{Repo,repo.Repo}.**.git.*(0, 1, 2)
    git.{Git,cmd.Git}.*(0, 1, 2)
    git.**.{fetch,pull,push}(0|refspec)
    git.Repo.**.{iter_commits,archive,blame}(0|rev)
  ssrf: |
    git.{Repo,repo.Repo}.clone_from(0|url)
    {pygit2.clone_repository,dulwich.porcelain.clone}
  path: |
    git.{Repo,repo.Repo}.clone_from(1|to_path)
    git.{Repo,Repo.init}(0|path)
