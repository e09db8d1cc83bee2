aliases:
  pathlib.Path: |
    pathlib.{PurePath,PosixPath,PurePosixPath,WindowsPath,PureWindowsPath}
    {anyio,aiopath,trio}.{Path,AsyncPath}
    pathlib.Path.{parent,cwd,home}
attributes:
  path: |
    pathlib.Path.{name,stem,suffix,suffixes}
    **.{stem,suffix}
  same: |
    pathlib.Path.{parts,parents}
sinks:
  path: |
    pathlib.Path.{open,read_text,read_bytes,write_text,write_bytes,unlink,rmdir,iterdir,touch,mkdir,chmod,glob,rglob,symlink_to}(self)
    pathlib.Path.rename(self, 0)
    pathlib.Path.{glob,rglob}(0)
    ?.{read_text,read_bytes,write_text,write_bytes,unlink,iterdir}(self)
  path-probe: |
    pathlib.Path.{exists,is_file,is_dir,stat}(self)
rejects:
  absolute: |
    **.is_absolute(self)
operations:
  joins path: |
    pathlib.Path(...)
    **.{joinpath,with_name}(self, ...)
  resolves path: |
    **.resolve(self)
  same: |
    **.{expanduser,absolute,as_posix,with_suffix}(self)
  inside: |
    **.is_relative_to(self)
  demands inside: |
    **.relative_to(self)
  fetches: |
    **.{read_text,read_bytes,iterdir,glob,rglob,stat}
    pathlib.Path.open
