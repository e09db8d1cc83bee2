# The names in an archive are chosen by whoever made it.
sources:
  archive members: |
    adm-zip.getEntries
    unzipper.Open.*.files
    jszip.**.files
    node-stream-zip.**.entries
    {fflate.unzipSync,decompress}
callbacks:
  archive members: |
    **.on(1) if 0 ~ ^entry$
attributes:
  same: |
    archive.{entryName,fileName,path,name}
sinks:
  path: |
    adm-zip.extractAllTo
    {tar.x,tar.extract}(cwd|C)
