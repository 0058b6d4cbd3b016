"""One self-contained HTML page of changes and failures, to send to a colleague."""
