"""What designers author: frozen types, read from TOML and validated."""
