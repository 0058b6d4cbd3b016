// A device, where the terrain stands in front: a dark hint of its own colour.

noperspective in vec3 colour;
out vec4 result;

void main() {
    result = vec4(mix(ink, colour, 0.5), 1.0) * 0.5;
}
