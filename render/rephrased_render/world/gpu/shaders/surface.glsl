// Light, fog and the orb's edge, for every kind of surface.

uniform sampler2DShadow shadow_map;

noperspective in vec3 world;
#ifdef IS_MODEL
// A model's faces are not flat, so these are worked out for each pixel.
vec3 shadow_place, sunlight, skylight;
vec2 place;
float pattern, upward;
#else
noperspective in vec3 colour;
noperspective in vec3 shadow_place;
noperspective in vec2 place;
flat in vec3 sunlight;
flat in vec3 skylight;
flat in float pattern;
flat in float upward;
#endif

out vec4 result;

float sunshine() {
    float sum = 0.0;
    for (int tap = 0; tap < SHADOW_TAPS; tap++) {
        float angle = 2.4 * float(tap);
        float reach = SHADOW_SPREAD * sqrt((float(tap) + 0.5) / float(SHADOW_TAPS));
        vec2 offset = vec2(cos(angle), sin(angle)) * reach * shadow_texel / (2.0 * shadow_reach);
        sum += texture(shadow_map, shadow_place + vec3(offset, 0.0));
    }
    return sum / float(SHADOW_TAPS);
}

// Returns the strength of the joint here, and a number for the stone, in courses of such stones.
vec2 courses(vec2 point, vec2 stone) {
    float row = floor(point.y / stone.y);
    vec2 along = vec2(point.x / stone.x + fract(row * 0.618), point.y / stone.y);
    vec2 to_joint = (0.5 - abs(fract(along) - 0.5)) * stone;
    float joint = 1.0 - ramp(0.0, 0.008 + pixel * 1.3, min(to_joint.x, to_joint.y));
    return vec2(joint, scatter(floor(along)));
}

vec3 in_orb(vec3 lit) {
#if ORBS > 0
    // The edge that delivers is where the orb's sphere cuts the world.
    float nearest = 1e12;
    for (int orb = 0; orb < ORBS; orb++) {
        vec3 away = world - orbs[orb].xyz;
        nearest = min(nearest, dot(away, away));
    }
    float inside = orb_radius - sqrt(nearest);
    float wake = 1.0 - ramp(0.0, 1.5, inside);
    float glow = 0.45 * wake * wake + 0.55 * ramp(0.13, 0.1, inside);
    lit = mix(lit, mix(orb_colour, RUNE, glow * glow), glow * ramp(-0.02, 0.0, inside) * orb_strength);
#endif
    return lit;
}

void finish_lit(vec3 lit) {
    float clear = clearness(world.z);
    result = vec4(mix(haze, lit, 0.35 + 0.65 * clear), 1.0) * clear;
}

void finish(vec3 base) {
    finish_lit(in_orb(base * mix(skylight, sunlight, sunshine())));
}
