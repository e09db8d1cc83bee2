"""Mutants of JavaScript and TypeScript, each tried in a run of Jest or Vitest."""
