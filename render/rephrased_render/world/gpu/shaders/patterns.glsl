// What a pattern does to a colour.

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
    return base;
}
