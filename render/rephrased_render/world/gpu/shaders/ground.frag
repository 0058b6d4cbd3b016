#include surface.glsl
#include ground_map.glsl
#include patterns.glsl

void main() {
    vec4 map = baked();
    bool is_mosaic = pattern == MOSAIC;
    vec2 turned = vec2(place.x + place.y, place.x - place.y);
    vec2 size = pattern == PLANKS ? vec2(2.0, 0.25) : vec2(1.0, 2.0 / 3.0);
    vec2 stone = courses(place + 0.5, size);
    float laid = pattern == PAVING || pattern == PLANKS ? detail : 0.0;
    vec3 base = colour * (1.0 + detail * (map.a - 0.5) * 0.1);
    base *= 1.0 + laid * ((stone.y - 0.5) * 0.075 - stone.x * (0.04 + 0.2 * map.a));
#if EVERY_PATTERN
    base = mix(patterned(base), base, float(is_mosaic || pattern == PAVING || pattern == PLANKS));
#endif

    // An inlaid band follows the edge of each floor, except where it is worn away.
    float band = 1.0 - ramp(0.05, 0.05 + 1.5 * pixel, abs(map.b - 0.56));
    band *= pattern == PAVING ? ramp(0.33, 0.37, map.a) : 0.0;
    vec2 chequer = abs(fract(turned * 0.5 + 0.25) - 0.5) - 0.25;
    float dark = ramp(-pixel, pixel, 2.0 * min(abs(chequer.x), abs(chequer.y)) * sign(chequer.x * chequer.y));
    base = mix(base, accent, (is_mosaic ? dark * 0.35 : band * 0.55) * detail);

    // Plants creep along the joints before they cover the stones.
    float growth = map.g + stone.x * 0.06 * laid;
    vec3 green = cover * (0.93 + 0.1 * ramp(0.55, 0.56, map.g) + (map.a - 0.5) * 0.14);
    base = mix(base, green, ramp(0.497, 0.503, growth) * detail);
    finish(base * mix(vec3(1.0), shade, map.r * 0.7));
}
