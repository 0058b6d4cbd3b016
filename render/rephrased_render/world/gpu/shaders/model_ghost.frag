// As ghost.frag, for a model.

#include skin.glsl

uniform float lowest_shown;

noperspective in vec3 world;
out vec4 result;

void main() {
    vec3 own = skin_colour().rgb;
    if (world.z < lowest_shown) discard;
    result = vec4(mix(ink, own, 0.5), 1.0) * 0.5;
}
