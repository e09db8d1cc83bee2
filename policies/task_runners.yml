# The programs that run a repository's own tasks, by the words that start them.
#   files     where the tasks are; the first that has the task counts
#   file      options that name another file            folder    options that name another folder
#   names     options that name tasks; without it, the operands do
#   all       with no name, every task runs; otherwise the first does
#   everywhere  options with which it runs the task of every package; `true` if it always does
#   whole     the files are programs, and count whole
make: &make
  files: [GNUmakefile, makefile, Makefile]
  file: [-f, --file, --makefile]
  folder: [-C, --directory]
gmake: *make
just: {files: [justfile, Justfile, .justfile], file: [-f, --justfile]}
task: {files: [Taskfile.yml, Taskfile.yaml, taskfile.yml, pyproject.toml], file: [-t, --taskfile], folder: [-d, --dir]}
npm: &npm
  files: [package.json]
  folder: [--prefix, -C, --dir, --cwd]
  everywhere: [-w, --workspace, --workspaces, -ws, -r, --recursive, --filter, -F, workspace, workspaces]
pnpm: *npm
yarn: *npm
bun: *npm
npm-run-all: *npm
run-s: *npm
run-p: *npm
turbo: &monorepo {files: [package.json], everywhere: true}
lerna: *monorepo
nx: *monorepo
deno task: {files: [deno.json, package.json]}
composer: {files: [composer.json]}
poe: &pyproject {files: [pyproject.toml]}
pdm: *pyproject
rye: *pyproject
hatch: *pyproject
pixi: {files: [pixi.toml, pyproject.toml]}
mise: {files: [mise.toml, .mise.toml]}
tox: {files: [tox.ini, pyproject.toml, tox.toml], file: [-c, --conf], names: [-e], all: true}
pre-commit run: &hooks {files: [.pre-commit-config.yaml], file: [-c, --config], all: true}
prek run: *hooks
nox: {files: [noxfile.py], file: [-f, --noxfile], whole: true}
invoke: &invoke {files: [tasks.py, tasks], whole: true}
inv: *invoke
rake: {files: [Rakefile, rakefile, Rakefile.rb, rakelib, lib/tasks], file: [-f, --rakefile], whole: true}
cargo xtask: {files: [xtask, .cargo/config.toml], whole: true}
