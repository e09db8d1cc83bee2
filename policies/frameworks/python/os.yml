attributes:
  "text /": |
    os.{sep,path.sep}
  text ..: |
    os.{pardir,path.pardir}
aliases:
  os.path: |
    {posixpath,ntpath}
sinks:
  command: |
    os.{system,popen}(0|command|cmd)
  argv: |
    os.{execv,execve,execvp,execvpe,posix_spawn,posix_spawnp}(1)
    os.{execl,execlp}(1...)
    os.{spawnv,spawnvp}(2)
    os.startfile
  path: |
    os.{open,remove,unlink,rmdir,removedirs,listdir,scandir,walk,chmod,chown,chdir,makedirs,mkdir,truncate,readlink}(0|path|name)
    os.{rename,renames,replace,link,symlink}(0|src, 1|dst)
    shutil.{copy,copy2,copyfile,copytree,move}(0|src, 1|dst)
    shutil.{rmtree,chown}(0|path)
    shutil.make_archive(0|base_name, 2|root_dir)
    shutil.unpack_archive(1|extract_dir)
    {glob.glob,glob.iglob,fileinput.input,linecache.getline}
    {codecs,shelve,dbm,aiofiles,anyio,fsspec}.{open,open_file}
    aiofiles.os.{remove,unlink,rmdir,mkdir,makedirs,listdir}
    tempfile.{NamedTemporaryFile,mkstemp,mkdtemp}(dir)
  path, or file: |
    {gzip,bz2,lzma}.open
  path-probe: |
    os.{stat,path.exists,path.isfile,path.isdir,path.getsize}
sanitizers:
  path: |
    {os.path.basename,io.BytesIO,io.StringIO}
rejects:
  absolute: |
    os.path.isabs
operations:
  joins path: |
    os.path.join(...)
  resolves path: |
    os.path.{abspath,realpath,normpath}
  relative path: |
    os.path.relpath
  common path: |
    os.path.commonpath
  common prefix: |
    os.path.commonprefix
  same: |
    os.{fspath,path.expanduser,path.expandvars,path.normcase}
    {io.TextIOWrapper,codecs.getreader,unicodedata.normalize}(-1)
  part: |
    os.path.{dirname,split,splitext}
  holds: |
    {io.BytesIO,io.StringIO}
  writes: |
    io.{BytesIO,StringIO}.write(self, 0)
  fetches: |
    os.{getenv,environ.get,listdir,scandir,walk}
