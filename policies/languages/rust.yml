rust:
  tier: 2
  suffixes: [.rs]
  tests: ["*_test.rs", tests.rs, "**/{test,tests}/**/*.rs"]
  grammar: rust
  folder: rust
  syntax:
    comments: [line_comment, block_comment]
    names: [identifier, field_identifier, type_identifier]
    definitions:
      function_item: function
      function_signature_item: function
      macro_definition: function
      trait_item: class
      struct_item: type
      enum_item: type
      union_item: type
      type_item: type
      const_item: variable
      static_item: variable
    decorators: [attribute_item]
    imports: [use_declaration, extern_crate_declaration]
    members: [field_expression, scoped_identifier]
    visibility: [visibility_modifier]
    public: [pub]
