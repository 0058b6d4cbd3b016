// For the depths at the lowest quality: they fill much of the picture, and fog hides their detail.

#include surface.glsl

void main() {
    finish_lit(colour * sunlight);
}
