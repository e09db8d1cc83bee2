ruby:
  suffixes: [.rb]
  interpreters: ruby
  tests: ["*_{test,spec}.rb"]
  grammar: ruby
