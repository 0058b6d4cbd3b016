// Open sea to the horizon, with stacks far out.

#include backdrops/scenery.glsl

vec3 with_scenery(vec3 sky, vec3 air, vec2 point) {
    sky = with_streaks(sky, point, 0.8);
    float cell = floor(point.x * 13.0);
    float luck = scatter(vec2(cell, 6.0));
    float across = abs(fract(point.x * 13.0) - 0.5) / 13.0;
    float stack = max(point.y - skyline - (luck - 0.6) * 0.14 + across * 0.6, across - 0.016 + (point.y - skyline) * 0.16);
    sky = mix(sky, mix(haze, zenith, 0.55), tower_strength * inside(stack) * step(point.x, 0.3));

    // Near by, it is the colour of the water that laps the rooms.
    float far = farness(point.y);
    vec3 sea = mix(water * 0.86 * daylight, far_water, far * far);
    float depth = 1.0 / (skyline - point.y + 0.05);
    float row = floor(depth * 9.0);
    float glint = ramp(0.66, 0.7, jagged(point.x * (4.0 + row * 0.3), row)) * step(0.55, fract(depth * 9.0));
    float glow = afterglow * exp(-abs(point.x - PEAK_ACROSS) * 2.2);
    sea = mix(sea, mix(SUN, EMBER, glow), far * (glint * (0.25 + glow) + 0.45 * glow * far));
    return mix(sky, sea, inside(point.y - skyline));
}
