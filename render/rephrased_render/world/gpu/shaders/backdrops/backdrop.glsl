// Painted once for each theme and size: the sky, the summit, and a surround's own scenery, or an
// artist's picture. A point is in heights of the picture, from the middle of its bottom edge.

uniform vec3 zenith, horizon, rock, leaf, blossom, water;
uniform float stars, sun_strength, cloud_strength, tower_strength, afterglow, aurora, peak;
uniform float beacons;
uniform sampler2D picture;
uniform float picture_aspect;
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

// From 0 to 1, in straight lines between corners one unit apart.
float jagged(float along, float seed) {
    return mix(scatter(vec2(floor(along), seed)), scatter(vec2(floor(along) + 1.0, seed)), fract(along));
}

// Draws long, flat clouds above a height.
vec3 with_streaks(vec3 sky, vec2 point, float height) {
    float row = floor(point.y * 22.0);
    float along = point.x * 1.6 + scatter(vec2(row, 2.0)) * 9.0;
    float luck = scatter(vec2(floor(along), row));
    vec2 from_middle = vec2((fract(along) - 0.5) / 1.6, (fract(point.y * 22.0) - 0.5) / 22.0);
    from_middle.x = max(abs(from_middle.x) - 0.05 - 0.2 * luck, 0.0) * 0.3;
    float cloud = inside(length(from_middle) - 0.009) * step(0.45, luck) * step(height * 22.0, row);
    return mix(sky, SUN, cloud * cloud_strength * 0.3);
}

vec3 with_aurora(vec3 sky, vec2 point) {
    for (float band = 0.0; band < 2.0; band++) {
        float hem = 0.7 + 0.13 * band + 0.06 * sin(point.x * 3.4 + band * 2.2) + 0.02 * sin(point.x * 11.0 + band);
        float above = point.y - hem;
        float rays = 0.55 + 0.45 * jagged(point.x * 46.0 + above * 9.0, band + 3.0);
        float curtain = ramp(-0.006, 0.004, above) * ramp(0.19 * rays, 0.0, above);
        curtain *= ramp(-0.7, 0.6, sin(point.x * 2.3 + 3.2 - band * 0.9));
        vec3 hue = mix(vec3(0.24, 0.86, 0.62), vec3(0.5, 0.36, 0.86), ramp(0.0, 0.15, above));
        sky = mix(sky, hue, aurora * curtain * (0.62 - 0.2 * band));
    }
    return sky;
}

// The mountain, the tower on its summit, and the lights on the way up.
vec3 with_peak(vec3 sky, vec3 air, vec2 point) {
    float scale = 0.08 + 0.26 * peak;
    vec2 apex = vec2(PEAK_ACROSS, min(0.78 + scale, 0.975 - 0.3 * scale));
    vec2 at = (point - apex) / scale;
    float down = -at.y;
    float slope = max(abs(at.x) - 0.05, 0.0) * (at.x < 0.0 ? 1.15 : 1.4) * (0.8 + 0.3 * jagged(at.x * 6.0, 9.0));
    slope = min(slope, min(0.36 + abs(at.x + 0.52) * 0.95, 0.5 + abs(at.x - 0.62) * 0.8));
    float body = inside((slope - down) * scale * 0.7);
    float is_lit = inside((at.x + (0.3 * jagged(down * 5.0, 4.0) - 0.25) * down) * scale);
    float snow = inside((down - 0.2 - 0.45 * peak * peak - 0.26 * jagged(at.x * 11.0, 6.0)) * scale);
    vec3 stone = mix(mix(zenith, ink, 0.45), mix(haze, shade, 0.3), 0.25 + 0.25 * is_lit);
    vec3 mountain = mix(stone, mix(mix(shade, stone, 0.3), SUN, 0.7 * is_lit) * daylight, snow);
    sky = mix(sky, mix(mountain, air, 0.3 * (1.0 - peak) + 0.5 * ramp(0.5, 1.8, down)), body);

    float shaft = max(abs(at.x) - 0.036, max(at.y - 0.17, -at.y));
    float fork = max(abs(distance(at, vec2(0.0, 0.225)) - 0.05) - 0.011, at.y - 0.245);
    sky = mix(sky, mix(stone, shade, 0.6 * stars), inside(min(shaft, fork) * scale));

    for (float light = 0.0; light < MOST_BEACONS; light++) {
        float drop = 0.52 * (1.0 - light / max(beacons, 5.0));
        float away = distance(at, vec2(drop * (mod(light, 2.0) - 0.5) * 0.7, -drop)) * scale;
        float shine = 0.55 * exp(-away * 75.0) + inside(away - 0.0032 - 0.002 * peak);
        sky = mix(sky, vec3(1.0, 0.78, 0.4), min(shine, 1.0) * step(light + 0.5, beacons));
    }
    return sky;
}

// Each surround has its own. It returns the sky with what stands before it.
vec3 with_scenery(vec3 sky, vec3 air, vec2 point);

void main() {
    vec2 point = vec2((place.x - 0.5) * size.x / size.y, place.y);
    vec3 low = mix(horizon, haze, 0.55 * ramp(0.4, -0.1, point.y));
    vec3 air = mix(low, zenith, smoothstep(SKY_FOOT, 1.12, point.y + 0.1 * point.x));
    vec3 sky = air;

    vec2 cell = floor(point * 34.0);
    vec2 star = (cell + 0.2 + 0.6 * vec2(scatter(cell + 3.0), scatter(cell.yx + 8.0))) / 34.0;
    float brightness = ramp(0.72, 1.0, scatter(cell)) * ramp(0.35, 0.9, point.y);
    sky += stars * brightness * 0.7 * inside(distance(point, star) - 0.0011);

    float to_sun = distance(point, vec2(-0.35 * size.x / size.y, 0.76));
    sky = mix(sky, SUN, sun_strength * (0.3 * exp(-to_sun * 5.0) + 0.1 * inside(to_sun - 0.125) + 0.6 * inside(to_sun - 0.075)));
    float to_glow = length((point - vec2(PEAK_ACROSS, 0.76)) * vec2(0.3, 1.0));
    sky = mix(sky, EMBER, afterglow * exp(-to_glow * 4.0));

    sky = with_aurora(sky, point);
    sky = peak > 0.0 ? with_peak(sky, air, point) : sky;
    sky = with_scenery(sky, air, point);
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
