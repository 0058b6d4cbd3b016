"""The state and the tick. Nothing here touches a file, a clock, a terminal or a pixel."""
