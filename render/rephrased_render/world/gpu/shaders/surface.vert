in vec4 position;
in vec4 paint;
in vec3 normal;
in vec3 grain;

noperspective out vec3 world;
noperspective out vec3 colour;
noperspective out vec3 shadow_place;
noperspective out vec2 place;
flat out vec3 sunlight;
flat out vec3 skylight;
flat out float pattern;
flat out float upward;

#include lighting.glsl

void main() {
    world = in_wind(position);
    gl_Position = to_screen(world);
    colour = paint.rgb;
    pattern = paint.a;
    lay_pattern(grain, normal);
    light(normal);
}
