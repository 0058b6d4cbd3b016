// Painted once for each theme and size: far towers and banks of cloud under a low sun, or an
// artist's picture.

uniform vec3 zenith;
uniform vec3 horizon;
uniform float stars;
uniform float sun_strength;
uniform float cloud_strength;
uniform float tower_strength;
uniform sampler2D picture;
uniform float picture_aspect;
uniform vec2 size;

noperspective in vec2 place;
out vec4 result;

float inside(float gap) {
    return 1.0 - ramp(-1.0 / size.y, 1.0 / size.y, gap);
}

// Returns the distance to a row of round billows along a height.
float to_clouds(vec2 point, float height, float width, float seed) {
    float gap = point.y - height + 0.075;
    for (float aside = -2.0; aside <= 2.0; aside++) {
        float cell = floor(point.x / width) + aside;
        float lift = 0.035 * sin(cell * width * 4.0 + seed * 2.0);
        vec2 middle = vec2((cell + scatter(vec2(cell, seed))) * width, height + lift - 0.03);
        float radius = width * (0.55 + 0.6 * scatter(vec2(seed, cell)));
        gap = min(gap, length((point - middle) * vec2(1.0, 1.7)) - radius);
    }
    return gap;
}

float to_towers(vec2 point, float height, float width, float seed) {
    float cell = floor(point.x / width);
    float luck = scatter(vec2(cell, seed));
    vec2 from_top = point - vec2((cell + 0.5) * width, height + 0.2 * scatter(vec2(seed, cell)));
    float half_width = width * (0.1 + 0.14 * luck);
    from_top.x = abs(from_top.x);
    float shaft = max(from_top.x - half_width, from_top.y);
    float ledge = max(from_top.x - half_width * 1.3, abs(from_top.y) - 0.003);
    float dome = length(from_top - vec2(0.0, half_width * 0.3)) - half_width * 0.9;
    float spike = max(from_top.x - 0.0006, from_top.y - half_width * 2.0);
    vec2 from_window = vec2(from_top.x, max(abs(from_top.y + 0.035) - 0.012, 0.0));
    float tower = max(min(min(shaft, ledge), min(dome, spike)), half_width * 0.35 - length(from_window));
    return luck < 0.45 ? 1.0 : tower;
}

void main() {
    vec2 point = vec2((place.x - 0.5) * size.x / size.y, place.y);
    vec3 low = mix(horizon, haze, 0.55 * ramp(0.4, -0.1, point.y));
    vec3 air = mix(low, zenith, smoothstep(0.3, 1.12, point.y + 0.1 * point.x));
    vec3 sky = air;

    vec2 cell = floor(point * 34.0);
    vec2 star = (cell + 0.2 + 0.6 * vec2(scatter(cell + 3.0), scatter(cell.yx + 8.0))) / 34.0;
    float brightness = ramp(0.72, 1.0, scatter(cell)) * ramp(0.35, 0.9, point.y);
    sky += stars * brightness * 0.7 * inside(distance(point, star) - 0.0011);

    float to_sun = distance(point, vec2(-0.35 * size.x / size.y, 0.76));
    vec3 sun = mix(horizon, vec3(0.96, 0.92, 0.84), 0.7);
    sky = mix(sky, sun, sun_strength * (0.3 * exp(-to_sun * 5.0) + 0.1 * inside(to_sun - 0.125) + 0.6 * inside(to_sun - 0.075)));

    for (float layer = 0.0; layer < 4.0; layer++) {
        float height = 0.56 - 0.165 * layer;
        float towers = inside(to_towers(point + layer, height + layer, 0.11 + 0.04 * layer, layer + 4.0));
        float fade = ramp(height - 0.05, height + 0.16, point.y) * step(layer, 1.5);
        sky = mix(sky, mix(haze, zenith, 0.25), tower_strength * towers * fade * (0.3 + 0.12 * layer));
        float gap = to_clouds(point, height, 0.07 + 0.028 * layer, layer + 1.0);
        vec3 cloud = mix(air, mix(horizon, sun, 0.8 - 0.5 * stars), 0.62 * ramp(height - 0.17, height + 0.08, point.y));
        sky = mix(sky, cloud, cloud_strength * inside(gap) * 0.85);
    }
    if (picture_aspect > 0.0) {
        // It keeps its shape, and is cropped to fill the view.
        float wider = size.x / size.y / picture_aspect;
        vec4 pictured = texture(picture, 0.5 + (place - 0.5) * vec2(min(wider, 1.0), -min(1.0 / wider, 1.0)));
        sky = mix(sky, pictured.rgb, pictured.a);
    }
    // A trace of grain keeps the long gradients from banding.
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    result = vec4(mix(air, sky, detail) + grain / 255.0, 1.0);
}
