go:
  tier: 3
  suffixes: [.go]
  tests: ["*_test.go"]
  test_libraries: [testing, github.com/stretchr/testify/assert, github.com/stretchr/testify/require]
  grammar: go
  folder: go
  syntax:
    names: [identifier, field_identifier, type_identifier]
    definitions:
      function_declaration: function
      method_declaration: function
      type_spec: type
      type_alias: type
      const_spec: variable
      var_spec: variable
    wrappers: [type_declaration, const_declaration, var_declaration, var_spec_list]
    imports: [import_declaration]
    members: [selector_expression, qualified_type]
    inert: [package_clause]
