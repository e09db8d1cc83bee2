# The names in an archive are chosen by whoever made it.
sources:
  archive members: |
    zip.{OpenReader,NewReader,Reader,ReadCloser}.File
    tar.{NewReader,Reader}.Next
    {zip.File,tar.Header}.Name
    {rardecode,cpio}.**.Next
attributes:
  same: |
    archive.Name
