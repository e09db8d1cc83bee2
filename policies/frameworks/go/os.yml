attributes:
  "text /": |
    {os.PathSeparator,filepath.Separator}
sinks:
  path: |
    {os,ioutil}.{Open,OpenFile,Create,ReadFile,WriteFile,ReadDir,Remove,RemoveAll,Mkdir,MkdirAll,Chmod,Chown,Truncate,Readlink,DirFS}
    os.{Rename,Link,Symlink}(0, 1)
    filepath.{Walk,WalkDir,Glob}
    afero.{ReadFile,WriteFile,ReadDir}(1)
    {zip.OpenReader,sqlite.Open,bolt.Open,bbolt.Open}
    os.{CreateTemp,MkdirTemp,CopyFS,Chdir,Lchown}
    sftp.**.{Open,Create,Remove,ReadDir}
    imaging.Open
    template.ParseFiles
  argv: |
    exec.Command(...)
    exec.CommandContext(1...)
    {syscall.Exec,os.StartProcess}
  command: |
    ssh.**.{Run,Start,Output,CombinedOutput}
sanitizers:
  path: |
    {filepath,path}.{Base,Ext}
    securejoin.SecureJoin
    filepath.Localize
  command: |
    shellescape.{Quote,QuoteCommand}
    shellquote.Join
accepts:
  path: |
    {filepath.IsLocal,fs.ValidPath}
rejects:
  absolute: |
    {filepath,path}.IsAbs
operations:
  appends and resolves path: |
    {filepath,path}.{Join,Clean,Abs,EvalSymlinks}(...)
  relative path: |
    filepath.Rel(1)
  same: |
    filepath.{FromSlash,ToSlash}
  part: |
    {filepath,path}.{Dir,Split}
