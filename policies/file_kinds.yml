# What a file is taken for by its path, unless its use says otherwise. Each language names its own test files.

# Besides test files, what exists for the tests' sake.
test_support:
  - "{test,tests,testing,spec,e2e,__tests__,__mocks__,__snapshots__,testdata,fixtures}/"
  - "*{-,_}tests/"
  - /t/
  - conftest.py
  - "*.snap"

# Regular expressions. The folders in the group name a package or a URL, so they make nothing a test or an example.
neutral_folders:
  - '(?:^|/)src/main/(.+/)' # Maven and Gradle
  - '(?:^|/)(?:com|org|net)/(example/)'
  - '(?:^|/)app/(.+/)(?:page|route|layout)\.[jt]sx?$' # Next.js
  - '(?:^|/)pages/api/((?:[^/_][^/]*/)+)'
  - '(?:^|/)src/routes/(.+/)\+[^/]+$' # SvelteKit
  - '(?:^|/)(?:src|lib)/(?:.+/)?((?:spec|docs?)/).*\.(?:rs|rb)$'

# In lower case.
documentation:
  - "*.{md,markdown,mdx,rst,adoc,asciidoc}"
  - "{readme,license,licence,notice,authors,changelog,changes,contributors,copying}.txt"
  - "**/{doc,docs}/**/*.{txt,png,jpg,jpeg,gif,svg,webp,pdf}"
  - "!*{requirements,constraints,cmakelists}*.txt"
documentation_names: [readme, license, licence, notice, authors, changelog, changes, contributors, copying]

lock_files:
  - "*.lock"
  - "{package-lock.json,npm-shrinkwrap.json,pnpm-lock.yaml,bun.lockb,go.sum,pylock.toml}"

examples:
  - "{doc,docs,example,examples,samples,benchmarks}/"

vendored:
  - "{vendor,_vendor,vendored,third_party,third-party,node_modules,site-packages}/"

generated:
  - "{generated,_generated,__generated__,dist}/"
  - "*.{min,bundle}.js"
  - "*.{gen,generated,pb}.*"
  - "*{_pb2,_pb2_grpc}.{py,pyi}"
  - "zz_generated*.go"
  - "*.{pot,mo}"

# In lower case: what cannot run, render script or deploy. Any other file is scanned, or listed as not examined.
passive:
  - "*.{md,markdown,rst,adoc,asciidoc,txt,csv,tsv,po,pot,mo,snap}"
  # Data and settings, unless policies/languages/ knows them as a pipeline or a deployment.
  - "*.{json,jsonc,jsonl,yml,yaml,toml,ini,cfg,properties}"
  - "*.{png,jpg,jpeg,gif,webp,avif,ico,bmp,woff,woff2,ttf,otf,eot,mp3,mp4,ogg,wav,webm}"
  - "{.*ignore,.gitkeep,.editorconfig,.mailmap,py.typed,codeowners,.bandit,.gitattributes}"
