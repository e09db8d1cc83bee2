ruby:
  tier: 2
  suffixes: [.rb]
  interpreters: ruby
  tests: ["*_{test,spec}.rb", "**/{test,spec}/**/{test,spec}_*.rb", "!{test,spec}_helper.rb"]
  grammar: ruby
  folder: ruby
  syntax:
    names: [identifier, constant]
    definitions: {method: function, singleton_method: function, class: class, module: class}
    containers: [singleton_class, body_statement]
    members: [scope_resolution]
    see_through: [parenthesized_statements]
