// Sol, where something stands in front.

in vec3 colour;
out vec4 result;

void main() {
    result = vec4(mix(colour, vec3(1.0, 0.9, 0.8), 0.35), 1.0) * 0.55;
}
