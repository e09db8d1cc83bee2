# What a file is, by its path.
languages:
  python: [.py, .pyw, .pyi]
  javascript: [.js, .jsx, .mjs, .cjs]
  typescript: [.ts, .tsx, .mts, .cts]
  go: [.go]
  c: [.c, .h]
  c++: [.cc, .cpp, .cxx, .hh, .hpp]
  c#: [.cs]
  clojure: [.clj, .cljs]
  dart: [.dart]
  elixir: [.ex, .exs]
  erlang: [.erl]
  groovy: [.groovy]
  haskell: [.hs]
  java: [.java]
  kotlin: [.kt, .kts]
  lua: [.lua]
  objective-c: [.m, .mm]
  perl: [.pl, .pm]
  php: [.php]
  powershell: [.ps1, .psm1]
  r: [.r]
  ruby: [.rb]
  rust: [.rs]
  scala: [.scala]
  shell: [.sh, .bash, .zsh, .bat, .cmd]
  solidity: [.sol]
  sql: [.sql]
  svelte: [.svelte]
  swift: [.swift]
  terraform: [.tf]
  vue: [.vue]
  zig: [.zig]

# Files that a test runner collects.
tests:
  - test_*.py
  - "*_test.{py,go,rb,exs,rs,c,cc,cpp,dart}"
  - tests.py
  - "*.{test,spec}.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
  - "**/__tests__/**/*.{js,jsx,mjs,cjs,ts,tsx,mts,cts}"
  - "**/{test,tests}/**/*.{js,mjs,cjs,ts,rs}"
  - "*_spec.rb"
  - "*{Test,Tests,Spec}.{java,kt,cs,php,scala,swift,groovy}"
  - "*.bats"

# Everything else that exists for the tests' sake.
test_support:
  - "{test,tests,testing,spec,e2e,__tests__,__mocks__,__snapshots__,testdata,fixtures}/"
  - "*{-,_}tests/"
  - /t/
  - conftest.py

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
