// A picture in a gilt frame. With no picture, the frame holds a dark lattice.

uniform sampler2D picture;
uniform vec2 half_size;

noperspective in vec2 place;
out vec4 result;

void main() {
    const float frame = 0.014;
    vec2 metres = place * half_size;
    vec4 shown = texture(picture, metres / (half_size - frame) * vec2(0.5, -0.5) + 0.5);
    vec2 lattice = abs(fract(vec2(metres.x + metres.y, metres.x - metres.y) * 4.0) - 0.5);
    vec3 empty = haze * (0.75 + 0.3 * ramp(0.02 + 6.0 * pixel, 0.02, min(lattice.x, lattice.y)));
    vec2 to_edge = half_size - abs(metres);
    float inside = ramp(frame - pixel, frame, min(to_edge.x, to_edge.y));
    result = vec4(mix(accent, mix(empty, shown.rgb, shown.a), inside), 1.0);
}
