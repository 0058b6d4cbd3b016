"""Says why the world is as it is, for the REPL's `why` and for a failed `expect`."""
