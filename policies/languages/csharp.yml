c#:
  tier: 2
  suffixes: [.cs]
  tests: ["*{Test,Tests,Spec,Specs}.cs", "**/*{.Test,.Tests,.Specs,UnitTests,IntegrationTests}/**/*.cs"]
  grammar: csharp
  folder: csharp
  syntax:
    definitions:
      method_declaration: function
      constructor_declaration: function
      property_declaration: function
      class_declaration: class
      struct_declaration: class
      record_declaration: class
      interface_declaration: class
      enum_declaration: type
      delegate_declaration: type
      variable_declarator: variable
    wrappers: [field_declaration, variable_declaration]
    containers: [namespace_declaration, declaration_list, preproc_if, preproc_elif, preproc_else]
    imports: [using_directive]
    members: [member_access_expression]
    visibility: [public, protected, private, internal]
    public: [public, protected]
    inert: [file_scoped_namespace_declaration, preproc_region, preproc_endregion, preproc_pragma, preproc_nullable]
    see_through: [parenthesized_expression, modifier]
