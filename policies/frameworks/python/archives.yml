# The names and the contents of an archive are chosen by whoever made it.
inputs: [zipfile, tarfile, rarfile, py7zr, arpy, libarchive, get_filename]
sources:
  archive members: |
    tarfile.{open,TarFile,TarFile.open}
    **.{namelist,infolist,getmembers,getnames}
    zipfile.ZipFile.filelist
    arpy.Archive.archived_files
    libarchive.{file_reader,memory_reader}
  archive: |
    {zipfile.ZipFile,rarfile.RarFile}.{read,open}
    email.**.get_filename
attributes:
  same: |
    archive.{name,filename,path,pathname}
sinks:
  path: |
    archive.extract(0|member) unless filter
    **.extractall(0|path)
  path, or file: |
    {zipfile.ZipFile,tarfile.open}(0|file|name)
  path, members: |
    **.extractall unless filter ~ data|tar
    {zipfile.ZipFile,py7zr.SevenZipFile,rarfile.RarFile}.extract
    shutil.unpack_archive unless filter
