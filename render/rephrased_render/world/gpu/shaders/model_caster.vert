uniform mat4x3 placement;

in vec3 position;
in vec4 paint;
in vec2 uv;

noperspective out vec4 own_colour;
noperspective out vec2 skin_place;

void main() {
    gl_Position = vec4(to_shadow_map(placement * vec4(position, 1.0)), 1.0);
    own_colour = paint;
    skin_place = uv;
}
