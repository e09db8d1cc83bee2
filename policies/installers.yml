# The commands that fetch packages. Their `operands` are `packages`; or a `program`, which is fetched as the package of
# its name; or a `command`, for which only options name packages.
commands:
  pip install: &pypi {ecosystem: pypi, operands: packages}
  pipx install: *pypi
  pipenv install: *pypi
  poetry add: *pypi
  pdm add: *pypi
  uv add: *pypi
  uv pip install: *pypi
  uv tool install: *pypi
  uvx: &pypi_program {ecosystem: pypi, operands: program}
  uv tool run: *pypi_program
  pipx run: *pypi_program
  uv run: {ecosystem: pypi, operands: command}
  npm install: &npm {ecosystem: npm, operands: packages}
  npm i: *npm
  npm add: *npm
  pnpm add: *npm
  pnpm install: *npm
  pnpm i: *npm
  yarn add: *npm
  yarn global add: *npm
  bun add: *npm
  bun install: *npm
  npx: &npm_program {ecosystem: npm, operands: program}
  npm exec: *npm_program
  pnpm dlx: *npm_program
  pnpx: *npm_program
  yarn dlx: *npm_program
  bunx: *npm_program
  bun x: *npm_program
  go install: &go {ecosystem: go, operands: packages}
  go get: *go
  go run: {ecosystem: go, operands: program}

# Options whose value is a `package`, one fetched `instead` of the program's own, an `index`, or some other `value`.
# With an `offline` one, nothing is fetched.
options:
  pypi:
    package: [--with, --from, --spec]
    instead: [--from, --spec]
    index: [-i, --index-url, --extra-index-url, --index, --default-index, -f, --find-links]
    offline: [--no-index, --offline]
    value: [-r, --requirement, --requirements, -c, --constraint, -e, --editable, -t, --target, --prefix, --root, --user-base,
            -p, --python, --python-version, --platform, --only-binary, --no-binary, --trusted-host, --cache-dir, --timeout,
            --default-timeout, --retries, --upgrade-strategy, --progress-bar, --root-user-action, --extra, --group, -G,
            --only-group, --no-group, --optional, --package, --project, --directory, --resolution, --prerelease,
            --index-strategy, --link-mode, --with-requirements, --with-editable, --env-file, -C, --config-settings,
            --upgrade-package, --reinstall-package, -P, --exclude-newer, --torch-backend, --pip-args, --log, --report]
  npm:
    package: [-p, --package]
    instead: [-p, --package]
    index: [--registry]
    offline: [--no, --no-install, --offline]
    value: [--prefix, -C, --dir, --cwd, -w, --workspace, --filter, -F, --omit, --include, --only, --loglevel, --cache, --tag,
            --location, --os, --cpu, --libc, -c, --call, --store-dir, --network-timeout, --reporter]
  go: {package: [], instead: [], index: [], offline: [], value: [-tags, -ldflags, -C, -modfile]}

# Variables, and keys of `config set`, that choose a registry.
index_variables: [PIP_INDEX_URL, PIP_EXTRA_INDEX_URL, PIP_FIND_LINKS, UV_INDEX, UV_INDEX_URL, UV_DEFAULT_INDEX,
                  UV_EXTRA_INDEX_URL, NPM_CONFIG_REGISTRY, YARN_REGISTRY, YARN_NPM_REGISTRY_SERVER, GOPROXY]
index_settings: [registry, npmRegistryServer, global.index-url, global.extra-index-url]

# npm packages whose program has another name. A program named as a part of its package's name needs no entry.
programs:
  tsc: typescript
  tsserver: typescript
  run-s: npm-run-all
  run-p: npm-run-all
  ng: "@angular/cli"
  nuxi: nuxt
  ncu: npm-check-updates
  svelte-kit: "@sveltejs/kit"
  nest: "@nestjs/cli"
  changeset: "@changesets/cli"
