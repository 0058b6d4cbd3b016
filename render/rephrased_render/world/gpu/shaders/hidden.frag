// Sol, where something stands in front: dark with a pale outline, so as to show on any colour.

out vec4 result;

void main() {
    result = vec4(mix(ink, vec3(0.7, 0.1, 0.15), 0.25), 1.0) * 0.6;
}
