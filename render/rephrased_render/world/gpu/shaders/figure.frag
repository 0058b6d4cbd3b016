#include surface.glsl
#include patterns.glsl

void main() {
    finish(patterned(colour));
}
