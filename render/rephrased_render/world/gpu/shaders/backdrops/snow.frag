// Ranges under snow, far below, with cloud in their valleys.

#include backdrops/scenery.glsl

vec3 with_scenery(vec3 sky, vec3 air, vec2 point) {
    vec3 mist = mix(haze, horizon, 0.3);
    for (float layer = 0.0; layer < 4.0; layer++) {
        float foot = 0.52 - 0.19 * layer, width = 0.26 + 0.11 * layer;
        float clear = ramp(foot - 0.1, foot + 0.1, point.y) * (0.55 + 0.1 * layer);
        for (float aside = -1.0; aside <= 1.0; aside++) {
            float cell = floor(point.x / width) + aside;
            float tall = width * (0.16 + 0.3 * scatter(vec2(cell, layer + 2.0)));
            vec2 at = point - vec2((cell + scatter(vec2(layer + 5.0, cell))) * width, foot + tall);
            float slope = abs(at.x) * (0.75 + 0.2 * jagged(at.x * 30.0, cell));
            float is_lit = inside(at.x - (jagged(at.y * 30.0, cell) - 0.6) * at.y * 0.6);
            vec3 range = mix(haze, cover * daylight, 0.14 + 0.3 * is_lit);
            sky = mix(sky, mix(mix(mist, haze, 0.3 * layer), range, clear), inside(slope + at.y));
        }
        sky = mix(sky, mix(mist, haze, 0.3 * layer), ramp(foot - 0.02, foot - 0.09, point.y));
        float cloud = inside(to_clouds(point, foot - 0.09, 0.06 + 0.02 * layer, layer + 1.0));
        sky = mix(sky, mix(haze, SUN, 0.2), cloud_strength * cloud * 0.6 * ramp(foot - 0.22, foot - 0.04, point.y));
    }
    return sky;
}
