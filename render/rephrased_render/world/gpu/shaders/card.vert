// A rectangle that faces the camera.

uniform vec3 middle;
uniform vec2 half_size;

noperspective out vec2 place;

void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    gl_Position = to_screen(middle) + vec4(place * half_size * view_scale.xy, 0.0, 0.0);
}
