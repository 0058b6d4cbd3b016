in vec3 position;

void main() {
    gl_Position = vec4(to_shadow_map(position), 1.0);
}
