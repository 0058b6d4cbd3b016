// Arches of rock, one behind another, with no sky between them.

#include backdrops/scenery.glsl

// Returns the height of a row of spikes.
float spikes(float along, float seed) {
    float luck = scatter(vec2(floor(along), seed));
    return luck * luck * pow(1.0 - abs(fract(along) - 0.5) * 2.0, 1.5);
}

vec3 with_scenery(vec3 sky, vec3 air, vec2 point) {
    vec3 cave = mix(horizon, haze, ramp(0.0, 0.75, length((point - vec2(0.0, 0.55)) * vec2(0.6, 1.0))));
    float side = abs(place.x - 0.5) * 2.0;
    for (float layer = 0.0; layer < 4.0; layer++) {
        float along = point.x * (15.0 - 2.8 * layer) + layer * 3.7;
        float closing = side * side * side * (0.26 - 0.045 * layer);
        float roof = 0.76 + 0.075 * layer - closing - 0.05 * jagged(along * 0.4, layer) - 0.24 * spikes(along, layer + 1.0);
        float ground = 0.34 - 0.11 * layer + closing + 0.05 * jagged(along * 0.5, layer + 5.0) + 0.2 * spikes(along + 0.5, layer + 7.0);
        float stone = inside(0.3 * min(roof - point.y, point.y - ground));
        cave = mix(cave, mix(haze, zenith, 0.12 + 0.27 * layer), stone);

        vec2 cell = floor(point * 15.0 + layer * 0.37);
        vec2 from_middle = (fract(point * 15.0 + layer * 0.37) - 0.5) / 15.0;
        float luck = scatter(cell + layer * 11.0);
        float gem = abs(from_middle.x + from_middle.y * sin(luck * 400.0) * 0.5) * 2.2 + abs(from_middle.y);
        float shine = 0.5 * inside(gem - 0.004 - 0.003 * layer) + 0.2 * ramp(0.03, 0.0, length(from_middle));
        cave = mix(cave, fract(luck * 50.0) < 0.6 ? leaf : blossom, stone * shine * step(0.94, luck));
    }
    float slant = point.x + 0.45 * point.y;
    float shaft = inside(abs(fract(slant * 1.15 + 0.72) - 0.5) - 0.035 - 0.04 * (1.0 - point.y));
    return mix(cave, SUN, 0.11 * shaft * ramp(0.1, 1.0, point.y));
}
