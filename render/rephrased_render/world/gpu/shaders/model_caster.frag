#include skin.glsl

uniform bool is_blended;

void main() {
    if (skin_colour().a < 0.5 && is_blended) discard;
}
