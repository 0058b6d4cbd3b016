"""The REPL: the scenario language, with time travel, explanations and export."""
