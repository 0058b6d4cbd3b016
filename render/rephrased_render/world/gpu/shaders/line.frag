noperspective in vec4 colour;
noperspective in float across;
out vec4 result;

void main() {
    result = colour * clamp(ink_width * 0.5 + 0.5 - abs(across), 0.0, 1.0);
}
