// Far towers among banks of cloud.

#include backdrops/scenery.glsl

vec3 with_scenery(vec3 sky, vec3 air, vec2 point) {
    for (float layer = 0.0; layer < 4.0; layer++) {
        float height = 0.56 - 0.165 * layer;
        float towers = inside(to_towers(point + layer, height + layer, 0.11 + 0.04 * layer, layer + 4.0));
        float fade = ramp(height - 0.05, height + 0.16, point.y) * step(layer, 1.5);
        sky = mix(sky, mix(haze, zenith, 0.25), tower_strength * towers * fade * (0.3 + 0.12 * layer));
        float gap = to_clouds(point, height, 0.07 + 0.028 * layer, layer + 1.0);
        vec3 cloud = mix(air, mix(horizon, SUN, 0.8 - 0.5 * stars), 0.62 * ramp(height - 0.17, height + 0.08, point.y));
        sky = mix(sky, cloud, cloud_strength * inside(gap) * 0.85);
    }
    return sky;
}
