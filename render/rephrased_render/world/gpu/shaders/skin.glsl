// A model's own colour. What its alpha cuts away is not drawn.

uniform sampler2D skin;
uniform bvec2 mirrors;
uniform float cutoff;

noperspective in vec4 own_colour;
noperspective in vec2 skin_place;

vec4 skin_colour() {
    vec2 mirrored = 1.0 - abs(mod(skin_place, 2.0) - 1.0);
    vec4 own = own_colour * texture(skin, mix(skin_place, mirrored, mirrors));
    if (own.a < cutoff) discard;
    return own;
}
