// The sky and the summit, which every surround stands before.

#include backdrops/backdrop.glsl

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

    for (float light = 0.0; light < beacons; light++) {
        float drop = 0.52 * (1.0 - light / max(beacons, 5.0));
        float away = distance(at, vec2(drop * (mod(light, 2.0) - 0.5) * 0.7, -drop)) * scale;
        float shine = 0.55 * exp(-away * 75.0) + inside(away - 0.0032 - 0.002 * peak);
        sky = mix(sky, vec3(1.0, 0.78, 0.4), min(shine, 1.0));
    }
    return sky;
}

void main() {
    vec2 point = this_point();
    vec3 air = air_at(point);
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
    result = vec4(peak > 0.0 ? with_peak(sky, air, point) : sky, 1.0);
}
