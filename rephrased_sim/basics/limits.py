"""The sizes past which input is refused. Each is far above real use."""

FILE_BYTES = 32 * 1024 * 1024
CONTENT_FILES = 10_000
LINE_CHARACTERS = 10_000
NAME_CHARACTERS = 100
CONDITION_DEPTH = 32
PROBLEMS_REPORTED = 200
LIKE_CHAIN = 20

# Keeps every squared distance, mirror images included, inside numpy's 64-bit integers.
LENGTH_METRES = 100_000
NUMBER = 1_000_000
DURATION_SECONDS = 1_000_000
# A pressed button acts in every tick, so such ticks cannot be skipped.
PRESSED_SECONDS = 3_600
EVENTS_PER_COMMAND = 1_000_000

MAP_TILES_ACROSS = 1_000
THINGS = 250_000
REACTIONS = 25_000
# A wait for rest gives up after this many, beyond the first few from each reaction to each target.
REPEATED_REACTIONS = 500
INSCRIPTION_WORDS = 8
INSCRIPTION_CHARACTERS = 400
INSCRIPTION_LINES = 8
BEAM_METRES = 200
SEARCH_PATCHES = 2 * MAP_TILES_ACROSS**2  # Enough for a maze that fills the largest map.

MODEL_BYTES = 64 * 1024 * 1024  # With the buffers and textures that it refers to.
MODEL_TRIANGLES = 100_000
MODEL_VERTICES = 2_000_000  # Primitives may share one long list, and each is given a copy of it.
MODEL_NODES = 1_000
MODEL_DEPTH = 32
TEXTURE_BYTES = 32 * 1024 * 1024
TEXTURE_PIXELS_ACROSS = 4096
MODEL_TEXTURE_PIXELS = 4 * TEXTURE_PIXELS_ACROSS**2
THEME_TEXTURES = 32

CUES = 1_000
PARTICLES = 200
CAPTION_CHARACTERS = 300

SOUND_BYTES = 128 * 1024 * 1024
SOUND_SECONDS = 60
MUSIC_SECONDS = 600
SOUND_FRAMES = MUSIC_SECONDS * 48_000  # At a higher rate, music must be shorter.
SOUND_HERTZ = (4_000, 192_000)
SOUND_CHANNELS = 8
