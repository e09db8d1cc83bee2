aliases:
  fs: |
    {fs.promises,fs-extra,graceful-fs,fsp}
  path: |
    path.{posix,win32}
    {pathe,upath}
attributes:
  "text /": |
    path.sep
sinks:
  path: |
    fs.{readFile,writeFile,appendFile,open,opendir,readdir,unlink,rm,rmdir,mkdir,truncate,chmod,chown,readlink}{,Sync}
    fs.{createReadStream,createWriteStream}
    fs.{outputFile,outputJson,readJson,readJSON,writeJson,writeJSON,remove,emptyDir,ensureDir,ensureFile,mkdirp,mkdirs}{,Sync}
    fs.{rename,copyFile,cp,copy,move,link,symlink}{,Sync}(0, 1)
    {Bun.file,Bun.write,rimraf,rimraf.rimraf,rimraf.sync,mkdirp}
    Deno.{readFile,readTextFile,writeFile,writeTextFile,open,remove}
    sharp.**.toFile
    send(1) unless root
    ?.fs*.{readFile,writeFile,createReadStream,createWriteStream,unlink,remove}{,Sync}
    fs.{watch,watchFile,lchown,utimes,mkdtemp,ensureSymlink,ensureLink}{,Sync}
    {glob,fast-glob,globby}{,.sync,.glob,.globSync,.globby}(cwd)
    {del,del.deleteAsync,trash,chokidar.watch,write-file-atomic,jsonfile.readFile,jsonfile.writeFile}
    archiver.{file,directory}
    adm-zip.{addLocalFile,addLocalFolder,writeZip}
    extract-zip(dir)
    fluent-ffmpeg.**.{save,output}
    {puppeteer,playwright}.**.{screenshot,pdf}(path)
sanitizers:
  path: |
    path.{basename,extname}
    {sanitize-filename,filenamify}
rejects:
  absolute: |
    path.isAbsolute
operations:
  appends and resolves path: |
    path.{join,normalize}(...)
  resolves path: |
    path.resolve(...)
    fs.realpath{,Sync}
  relative path: |
    path.relative(1)
  part: |
    path.{dirname,parse}
  inside: |
    is-path-inside
  nothing: |
    fs.{exists,pathExists,access}{,Sync}
