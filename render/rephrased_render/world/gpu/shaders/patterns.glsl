// What a pattern or a texture does to a colour.

#if EVERY_PATTERN
uniform sampler2DArray theme_textures;
uniform vec2 texture_sizes[THEME_TEXTURES];

// The patterns that the terrain has, for what lacks them, and the theme's textures.
vec3 laid_on(vec3 base) {
    float layer = max(pattern - FIRST_TEXTURE, 0.0);
    vec2 in_texture = vec2(place.x + 0.5, -place.y - 0.5 * upward) / texture_sizes[int(layer)];
    vec3 pictured = texture(theme_textures, vec3(in_texture, layer)).rgb;
    if (pattern >= FIRST_TEXTURE) {
        base *= pictured;
    } else if (pattern == MASONRY || pattern == PAVING) {
        vec2 stone = courses(place, pattern == PAVING ? vec2(1.0, 2.0 / 3.0) : vec2(0.62, 0.3));
        base *= 1.0 + (stone.y - 0.5) * 0.1 - stone.x * 0.18;
    } else if (pattern == MOSAIC) {
        vec2 tile = floor(vec2(place.x + place.y, place.x - place.y) * 2.0);
        base = mix(base, accent, 0.35 * mod(tile.x + tile.y, 2.0));
    }
    return base;
}
#endif

// Returns the distance to the nearest of two families of jagged lines.
float to_crack(vec2 point) {
    vec2 jag = abs(fract(point.yx * vec2(2.3, 1.9)) - 0.5) * 0.3;
    vec2 across = point * mat2(1.3, 0.45, -0.5, 1.0) + jag + 0.3;
    vec2 gap = abs(fract(across) - 0.5);
    return min(gap.x, gap.y + step(0.5, scatter(floor(across + vec2(0.5, 0.0))))) * 0.75;
}

vec3 patterned(vec3 base) {
    float soft = 1.5 * pixel;
    if (pattern == PLANKS) {
        base *= 1.0 - 0.25 * (1.0 - ramp(0.0, soft, abs(fract(place.x * 4.0) - 0.5) / 4.0));
    } else if (pattern == CRACKS) {
        base = mix(ink, base, 0.15 + 0.85 * ramp(0.008, 0.008 + soft, to_crack(place)));
    } else if (pattern == GLINTS) {
        float across = fract((place.x + place.y) * 0.8 + 0.1);
        float glint = min(abs(across - 0.3) - 0.09, abs(across - 0.5) - 0.025);
        base = mix(vec3(0.9, 0.96, 1.0), base, 0.3 + 0.7 * ramp(0.0, soft, glint));
    } else if (pattern == RIPPLES || pattern == SCUM) {
        vec2 wave = sin(place * 2.9 + sin(place.yx * 2.1 + time * 0.5) * 1.4);
        float level = wave.x + wave.y;
        base = pattern == SCUM
            ? base * (0.85 + 0.45 * ramp(0.4, 0.4 + 4.0 * soft, level))
            : mix(vec3(0.88, 0.96, 0.96), base, 0.45 + 0.55 * ramp(0.03, 0.03 + 4.0 * soft, abs(level - 0.6)));
    }
#if EVERY_PATTERN
    base = laid_on(base);
#endif
    return base;
}
