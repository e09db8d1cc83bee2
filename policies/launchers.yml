# Programs that only start the command that follows them. Each lists its options that take the next word as their value.
sudo: [-u, -g]
doas: [-u]
env: [-u, -C]
command: []
exec: []
time: []
nohup: []
nice: [-n]
timeout: [-s, -k]
xargs: [-n, -P, -I, -d]
xvfb-run: [-s, -n]
cross-env: []
dotenv: [-e]
python -m: []
coverage run -m: []
uv run: &uv
  [--with, --with-requirements, --with-editable, --from, --python, -p, --extra, --group, --only-group, --package,
   --project, --directory, --resolution, --env-file, --index, --index-url]
uv tool run: *uv
uvx: *uv
pipx run: [--spec, --python]
poetry run: []
pipenv run: []
pdm run: []
rye run: []
hatch run: []
pixi run: [-e, --environment]
conda run: [-n, --name, -p]
npx: &npx [-p, --package]
npm exec: *npx
pnpm exec: []
pnpm dlx: *npx
pnpx: *npx
yarn exec: []
yarn dlx: *npx
bunx: *npx
bun x: *npx
bundle exec: []
