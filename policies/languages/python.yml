# prgate/code/languages/__init__.py explains the keys.
python:
  tier: 3
  suffixes: [.py, .pyw, .pyi, .wsgi]
  interpreters: 'python|\buv\b|pypy'
  tests: [test_*.py, "*_test.py", tests.py]
  test_libraries: [pytest, unittest, hypothesis]
  grammar: python
  folder: python
  syntax:
    definitions: {function_definition: function, class_definition: class, type_alias_statement: type}
    wrappers: [decorated_definition]
    containers: [block, if_statement, elif_clause, else_clause, try_statement, except_clause, finally_clause]
    imports: [import_statement, import_from_statement, future_import_statement]
    members: [attribute]
    inert: [line_continuation, pass_statement, type_alias_statement]
    see_through: [parenthesized_expression, default_parameter]
