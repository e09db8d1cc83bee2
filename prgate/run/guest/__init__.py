"""Scripts that run beside the change's code, in the project's own Python, as the package `prgate_guest`.

They import only the standard library, pytest and each other, and keep to what Python 3.9 understands.
"""
