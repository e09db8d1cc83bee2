javascript: &javascript
  tier: 3
  suffixes: [.js, .jsx, .mjs, .cjs]
  interpreters: 'node|\bbun\b'
  tests:
    - "*.{test,spec}.{js,jsx,mjs,cjs}"
    - "**/__tests__/**/*.{js,jsx,mjs,cjs}"
    - "**/{test,tests}/**/*.{js,mjs,cjs}"
  test_libraries: [vitest, "@jest/globals", chai, test, "bun:test", "@playwright/test", "@testing-library/react"]
  # It also reads JSX, and most of Flow's annotations.
  grammar: tsx
  folder: javascript
  syntax:
    names:
      [identifier, property_identifier, type_identifier, shorthand_property_identifier, private_property_identifier]
    definitions:
      function_declaration: function
      generator_function_declaration: function
      method_definition: function
      class_declaration: class
      abstract_class_declaration: class
      internal_module: class
      enum_declaration: variable
      interface_declaration: type
      type_alias_declaration: type
    wrappers: [export_statement, lexical_declaration, variable_declaration, expression_statement]
    decorators: [decorator]
    imports: [import_statement]
    members: [member_expression]
    visibility: [export, accessibility_modifier]
    inert:
      [type_annotation, type_alias_declaration, interface_declaration, type_parameters, type_arguments, empty_statement,
       function_signature, method_signature, abstract_method_signature, ambient_declaration, implements_clause,
       type_predicate_annotation, override_modifier, readonly]
    see_through: [parenthesized_expression, formal_parameters, required_parameter, export_statement]

typescript:
  <<: *javascript
  suffixes: [.ts, .tsx, .mts, .cts]
  interpreters: 'deno|\btsx\b|ts-node'
  tests:
    - "*.{test,spec}.{ts,tsx,mts,cts}"
    - "**/__tests__/**/*.{ts,tsx,mts,cts}"
    - "**/{test,tests}/**/*.ts"
  grammar: typescript
  grammars: {.tsx: tsx}
