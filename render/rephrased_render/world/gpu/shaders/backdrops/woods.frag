// Foothills, a lake, and rows of treetops in the mist.

#include backdrops/scenery.glsl

vec3 with_scenery(vec3 sky, vec3 air, vec2 point) {
    sky = with_streaks(sky, point, 0.8);
    vec3 mist = mix(horizon, haze, 0.45);
    for (float layer = 0.0; layer < 2.0; layer++) {
        float height = skyline - 0.025 - 0.04 * layer + 0.018 * sin(point.x * (5.0 + 2.0 * layer) + 2.0 * layer) + 0.008 * sin(point.x * 13.0);
        vec3 hill = mix(mist, mix(haze, zenith, 0.5), (0.4 + 0.25 * layer) * ramp(height - 0.09, height, point.y));
        sky = mix(sky, hill, inside(point.y - height));
    }
    float glint = step(0.72, jagged(point.x * 9.0, floor(point.y * 170.0)));
    sky = mix(sky, mix(mix(horizon, water, 0.3 * ramp(0.7, 0.58, point.y)), SUN, 0.5 * glint), inside(point.y - 0.685));
    float towers = inside(to_towers(point, 0.52, 0.075, 4.0)) * step(0.5, point.y);
    sky = mix(sky, mix(haze, zenith, 0.3), towers * tower_strength * 0.75);
    vec3 wood = mix(leaf * 0.8, zenith, 0.22);
    for (float layer = 0.0; layer < 6.0; layer++) {
        float height = 0.62 - 0.055 * layer - 0.011 * layer * layer;
        float gap = to_clouds(vec2(point.x * 1.6, point.y), height, 0.03 + 0.017 * layer, layer + 1.0);
        vec3 crown = mix(mist, wood, 0.36 + 0.125 * layer);
        vec3 under = mix(mist, wood, 0.1 + 0.145 * layer);
        sky = mix(sky, mix(under, crown, ramp(height - 0.12, height, point.y)), inside(gap));
    }
    return sky;
}
