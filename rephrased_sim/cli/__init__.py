"""The `rephrased` command: arguments in, text out."""
