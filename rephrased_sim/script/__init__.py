"""The scenario language: its parser, its table of commands, and traces."""
