#include surface.glsl
#include patterns.glsl

void main() {
    vec2 stone = courses(place, vec2(0.62, 0.3));
    float laid = pattern == MASONRY ? detail * (1.0 - upward) : 0.0;
    // Only some stones stand out, as in a drawing.
    float shown = step(0.55, stone.y);
    vec3 base = colour * (1.0 + laid * (shown * (stone.y - 0.8) * 0.3 - stone.x * (0.04 + 0.12 * shown)));
#if EVERY_PATTERN
    base = mix(patterned(base), base, float(pattern == MASONRY));
#endif
    finish(base * (1.0 + 0.012 * clamp(world.z - centre.z, -4.0, 4.0)));
}
