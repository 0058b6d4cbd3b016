// Light, fog and the orb's edge, for every kind of surface.

uniform sampler2DShadow shadow_map;

in vec3 world;
in vec3 colour;
in vec3 shadow_place;
in vec2 place;
flat in vec3 sunlight;
flat in vec3 skylight;
flat in float pattern;
flat in float upward;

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

void finish(vec3 base) {
    vec3 lit = base * mix(skylight, sunlight, sunshine());
#ifdef ORB
    // The edge that delivers is where the orb's sphere cuts the world.
    for (int orb = 0; orb < int(orbs[0].w); orb++) {
        float inside = orb_radius - distance(world, orbs[orb].xyz);
        float wake = 1.0 - ramp(0.0, 1.3, inside);
        float glow = 0.4 * wake * wake + 0.6 * (1.0 - ramp(0.07, 0.07 + 2.0 * pixel, inside));
        lit = mix(lit, orb_colour, glow * ramp(-pixel, pixel, inside) * orb_strength);
    }
#endif
    float clear = clearness(world.z);
    result = vec4(mix(haze, lit, 0.35 + 0.65 * clear), 1.0) * clear;
}
