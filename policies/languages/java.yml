java:
  tier: 2
  suffixes: [.java]
  tests: ["*{Test,Tests,Spec,TestCase}.java", "**/src/test/**/{Test*,*IT}.java", "!**/src/main/**"]
  grammar: java
  folder: java
  syntax:
    comments: [line_comment, block_comment]
    names: [identifier, type_identifier]
    definitions:
      method_declaration: function
      constructor_declaration: function
      class_declaration: class
      interface_declaration: class
      enum_declaration: class
      record_declaration: class
      annotation_type_declaration: type
      variable_declarator: variable
    wrappers: [field_declaration, constant_declaration]
    containers: [enum_body_declarations]
    imports: [import_declaration]
    members: [field_access]
    visibility: [public, protected, private]
    public: [public, protected]
    inert: [package_declaration]
    see_through: [parenthesized_expression, modifiers]
