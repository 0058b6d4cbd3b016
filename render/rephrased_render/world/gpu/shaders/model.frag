#define IS_MODEL
#include surface.glsl
#include lighting.glsl
#include patterns.glsl
#include skin.glsl

uniform vec4 coat;
uniform float coat_pattern;
uniform vec4 tint;
uniform bool is_blended;

noperspective in vec3 grain;
noperspective in vec3 outward;
flat in vec3 own_glow;

void main() {
    vec3 face = normalize(cross(dFdx(grain), dFdy(grain)));
    vec4 own = skin_colour();
    pattern = coat_pattern;
    lay_pattern(grain, face);
    light(dot(outward, outward) < 0.01 ? face : normalize(gl_FrontFacing ? outward : -outward));
    float shine = max(own_glow.r, max(own_glow.g, own_glow.b)) * (1.0 - max(coat.a, tint.a));
    sunlight = mix(sunlight, vec3(1.0), shine);
    skylight = mix(skylight, vec3(1.0), shine);

    // A material covers it as a glaze does, so its light and dark still show.
    vec3 base = mix(1.0 - (1.0 - own.rgb) * (1.0 - own_glow), tint.rgb, tint.a);
    vec3 glazed = coat.rgb * (0.72 + 0.4 * dot(base, vec3(0.3, 0.6, 0.1)));
    finish(mix(base, patterned(glazed), coat.a));
    result *= is_blended ? own.a : 1.0;
}
