#include surface.glsl
#include ground_map.glsl

void main() {
    vec4 map = baked();
    vec3 foam = mix(colour, vec3(0.93), 0.7);
    float swell = abs(fract(map.a * 5.0 + map.b * 0.8 - time * 0.12) - 0.5);
    float shore = 1.0 - ramp(0.09, 0.11, map.b - 0.12 * swell);
    vec3 pool = colour * (1.08 - 0.22 * map.b);
    pool = mix(pool, foam, max(shore * 0.8, (1.0 - ramp(0.02, 0.06, swell)) * 0.35 * detail));

    float thread = scatter(vec2(floor(place.x * 7.0), 3.0));
    float streak = fract(place.y * (0.15 + 0.2 * thread) + time * 0.7 + thread * 9.0);
    vec3 fall = mix(colour * 1.15, foam * 1.15, 0.2 + 0.7 * streak * streak);
    finish(mix(fall, pool, upward));

    // Open water pales with distance as the backdrop's does, and fades into it away from the land.
    float far = farness(0.5 + 0.5 * to_screen(world).y);
    vec4 offshore = vec4(mix(result.rgb, far_water, 0.85 * far * far), 1.0) * smoothstep(0.0, LAND, map.g);
    result = pattern == RIPPLES ? offshore : result;
}
