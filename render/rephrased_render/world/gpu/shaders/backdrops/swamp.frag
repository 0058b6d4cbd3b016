// Trunks that stand in still water, under a roof of leaves. A gap in it shows the summit.

#include backdrops/scenery.glsl

vec3 with_scenery(vec3 sky, vec3 air, vec2 point) {
    vec3 mist = far_water;
    sky = mix(sky, mist, ramp(skyline + 0.07, skyline, point.y));
    float far = farness(point.y);
    sky = mix(sky, mix(water * 0.86 * daylight, mist, far * far), step(point.y, skyline));
    for (float layer = 0.0; layer < 3.0; layer++) {
        float width = 0.075 + 0.07 * layer;
        float cell = floor(point.x / width);
        float luck = scatter(vec2(cell, layer + 2.0));
        float middle = (cell + 0.35 + 0.3 * luck) * width;
        float above = point.y - (skyline - 0.01 - 0.04 * layer - 0.04 * luck);
        float girth = width * (0.06 + 0.06 * luck + 0.16 * exp(-abs(above) * 45.0));
        float trunk = inside(abs(point.x - middle + 0.005 * sin(abs(above) * 17.0 + cell)) - girth);
        trunk *= step(0.2, abs(middle - PEAK_ACROSS));
        // Below its foot is its reflection, which the water breaks up.
        float shown = above > 0.0 ? 1.0 : 0.45 * ramp(-0.14, 0.0, above) * step(0.3, fract(point.y * 90.0));
        vec3 bark = mix(mist, mix(leaf, ink, 0.55), 0.3 + 0.26 * layer);
        sky = mix(sky, bark, trunk * shown);

        float gap = 0.2 * ramp(0.34, 0.12, abs(point.x - PEAK_ACROSS));
        float hem = 0.1 - 0.032 * layer - gap;
        float strand = 0.07 * ramp(0.6, 1.0, jagged(point.x * 110.0, layer));
        float leaves = to_clouds(vec2(point.x, 1.0 - point.y - strand), hem, 0.04 + 0.015 * layer, layer + 3.0);
        sky = mix(sky, bark, inside(leaves));
    }
    return sky;
}
