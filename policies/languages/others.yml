# Languages at tier 1: known by their names alone.
c: {suffixes: [.c, .h], tests: ["*_test.c"], grammar: c}
c++: {suffixes: [.cc, .cpp, .cxx, .hh, .hpp], tests: ["*_test.{cc,cpp}"], grammar: cpp}
clojure: {suffixes: [.clj, .cljs]}
cuda: {suffixes: [.cu]}
cython: {suffixes: [.pyx, .pxd]}
dart: {suffixes: [.dart], tests: ["*_test.dart"]}
elixir: {suffixes: [.ex, .exs], tests: ["*_test.exs"]}
erlang: {suffixes: [.erl]}
f#: {suffixes: [.fs, .fsx]}
groovy: {suffixes: [.groovy], tests: ["*{Test,Tests,Spec}.groovy", "!**/src/main/**"]}
haskell: {suffixes: [.hs]}
julia: {suffixes: [.jl]}
kotlin: {suffixes: [.kt, .kts], tests: ["*{Test,Tests,Spec}.kt", "!**/src/main/**"]}
lua: {suffixes: [.lua], interpreters: lua}
objective-c: {suffixes: [.m, .mm]}
ocaml: {suffixes: [.ml]}
perl: {suffixes: [.pl, .pm], interpreters: perl}
php: {suffixes: [.php], interpreters: php, tests: ["*{Test,Tests,Spec}.php"]}
powershell: {suffixes: [.ps1, .psm1], interpreters: pwsh}
r: {suffixes: [.r], interpreters: Rscript}
scala: {suffixes: [.scala], tests: ["*{Test,Tests,Spec}.scala", "!**/src/main/**"]}
shell:
  suffixes: [.sh, .bash, .zsh, .bats, .bat, .cmd]
  interpreters: '\b(ba|da|k|z)?sh\b'
  tests: ["*.bats"]
  grammar: bash
  syntax: {names: [variable_name]}
solidity: {suffixes: [.sol]}
sql: {suffixes: [.sql]}
svelte: {suffixes: [.svelte]}
swift: {suffixes: [.swift], tests: ["*{Test,Tests,Spec}.swift"]}
terraform: {suffixes: [.tf]}
visual basic: {suffixes: [.vb, .vbs]}
vue: {suffixes: [.vue]}
zig: {suffixes: [.zig]}

# What runs, renders or deploys without being a program's source.
bazel: {is_source: false, suffixes: [.bzl, .bazel]}
bicep: {is_source: false, suffixes: [.bicep]}
cmake: {is_source: false, suffixes: [.cmake], file_names: [CMakeLists.txt]}
compose: {is_source: false, suffixes: [], file_names: [compose.y*ml, compose.*.y*ml, docker-compose*.y*ml]}
deployment:
  is_source: false
  suffixes: []
  file_names:
    [fly.toml, netlify.toml, wrangler.*, vercel.json, firebase.json, render.yaml, app.yaml, serverless.y*ml, values*.yaml]
  content: {.yml: &playbook-or-stack '(?m)^(- |  )hosts:|^AWSTemplateFormatVersion', .yaml: *playbook-or-stack}
dockerfile:
  is_source: false
  suffixes: [.dockerfile]
  file_names: [Dockerfile, Dockerfile.*, Containerfile, Containerfile.*]
gradle: {is_source: false, suffixes: [.gradle]}
hcl: {is_source: false, suffixes: [.hcl, .tfvars]}
html: {is_source: false, suffixes: [.html, .htm, .xhtml]}
kubernetes: {is_source: false, suffixes: [], content: {.yml: '(?m)^apiVersion:', .yaml: '(?m)^apiVersion:'}}
make: {is_source: false, suffixes: [.mk], file_names: [Makefile, makefile, GNUmakefile]}
nginx: {is_source: false, suffixes: [], file_names: [nginx.conf]}
nix: {is_source: false, suffixes: [.nix]}
notebook: {is_source: false, suffixes: [.ipynb]}
pipeline:
  is_source: false
  suffixes: []
  file_names: [Jenkinsfile, .gitlab-ci.yml, azure-pipelines.yml, bitbucket-pipelines.yml, cloudbuild.y*ml]
script:
  is_source: false
  suffixes: [.awk, .fish]
  file_names: [.envrc, Procfile, Rakefile, Vagrantfile, justfile, Justfile]
systemd: {is_source: false, suffixes: [.service]}
template:
  is_source: false
  suffixes:
    [.j2, .jinja, .jinja2, .ejs, .hbs, .handlebars, .mustache, .njk, .pug, .erb, .haml, .twig, .liquid, .tmpl, .gohtml,
     .tpl, .templ, .mako, .jsp, .cshtml, .razor, .astro]
