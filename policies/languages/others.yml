# Languages at tier 1: known by their names alone.
c: {suffixes: [.c, .h], tests: ["*_test.c"], grammar: c}
c++: {suffixes: [.cc, .cpp, .cxx, .hh, .hpp], tests: ["*_test.{cc,cpp}"], grammar: cpp}
clojure: {suffixes: [.clj, .cljs]}
dart: {suffixes: [.dart], tests: ["*_test.dart"]}
elixir: {suffixes: [.ex, .exs], tests: ["*_test.exs"]}
erlang: {suffixes: [.erl]}
groovy: {suffixes: [.groovy], tests: ["*{Test,Tests,Spec}.groovy"]}
haskell: {suffixes: [.hs]}
kotlin: {suffixes: [.kt, .kts], tests: ["*{Test,Tests,Spec}.kt"]}
lua: {suffixes: [.lua], interpreters: lua}
objective-c: {suffixes: [.m, .mm]}
perl: {suffixes: [.pl, .pm], interpreters: perl}
php: {suffixes: [.php], interpreters: php, tests: ["*{Test,Tests,Spec}.php"]}
powershell: {suffixes: [.ps1, .psm1], interpreters: pwsh}
r: {suffixes: [.r], interpreters: Rscript}
scala: {suffixes: [.scala], tests: ["*{Test,Tests,Spec}.scala"]}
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
vue: {suffixes: [.vue]}
zig: {suffixes: [.zig]}

# What runs, renders or deploys without being a program's source.
dockerfile:
  is_source: false
  suffixes: [.dockerfile]
  file_names: [Dockerfile, Dockerfile.*, Containerfile, Containerfile.*]
html: {is_source: false, suffixes: [.html, .htm, .xhtml]}
make: {is_source: false, suffixes: [.mk], file_names: [Makefile, makefile, GNUmakefile]}
notebook: {is_source: false, suffixes: [.ipynb]}
template:
  is_source: false
  suffixes:
    [.j2, .jinja, .jinja2, .ejs, .hbs, .handlebars, .mustache, .njk, .pug, .erb, .haml, .twig, .liquid, .tmpl, .gohtml,
     .templ, .mako, .jsp, .cshtml, .razor, .astro]
