uniform mat4x3 placement;

in vec3 position;
in vec3 normal;
in vec4 paint;
in vec3 glow;
in vec2 uv;

noperspective out vec3 world;
noperspective out vec3 grain;
noperspective out vec3 outward;
noperspective out vec4 own_colour;
noperspective out vec2 skin_place;
flat out vec3 own_glow;

void main() {
    world = placement * vec4(position, 1.0);
    gl_Position = to_screen(world);
    grain = world - placement[3];
    outward = normal * inverse(mat3(placement));
    outward /= length(outward) + 1e-20;
    own_colour = paint;
    own_glow = glow;
    skin_place = uv;
}
