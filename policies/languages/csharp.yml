c#:
  suffixes: [.cs]
  tests: ["*{Test,Tests,Spec}.cs"]
  grammar: csharp
