// A backdrop is painted once for each theme and size: first the sky, and then a surround's scenery.
// A point is in heights of the picture, from the middle of its bottom edge.

uniform vec3 zenith, horizon, rock, leaf, blossom, water;
uniform float stars, sun_strength, cloud_strength, tower_strength, afterglow, aurora, peak;
uniform float beacons, sky_foot;
uniform vec2 size;

#define SUN mix(horizon, vec3(0.96, 0.92, 0.84), 0.7)
#define EMBER vec3(0.98, 0.66, 0.46)
// Rooms leave the top corners of the picture free.
#define PEAK_ACROSS (0.37 * size.x / size.y)

noperspective in vec2 place;
out vec4 result;

float inside(float gap) {
    return 1.0 - ramp(-1.0 / size.y, 1.0 / size.y, gap);
}

// From 0 to 1, in straight lines between corners one unit apart.
float jagged(float along, float seed) {
    return mix(scatter(vec2(floor(along), seed)), scatter(vec2(floor(along) + 1.0, seed)), fract(along));
}

vec2 this_point() {
    return vec2((place.x - 0.5) * size.x / size.y, place.y);
}

vec3 air_at(vec2 point) {
    vec3 low = mix(horizon, haze, 0.55 * ramp(0.4, -0.1, point.y));
    return mix(low, zenith, smoothstep(sky_foot, 1.12, point.y + 0.1 * point.x));
}
