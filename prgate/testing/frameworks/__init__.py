"""For each language, a module that lowers its syntax and one that knows its test frameworks."""
