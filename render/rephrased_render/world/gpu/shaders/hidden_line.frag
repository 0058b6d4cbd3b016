noperspective in float across;
out vec4 result;

void main() {
    result = vec4(RUNE, 1.0) * 0.7 * clamp(ink_width * 0.5 + 0.5 - abs(across), 0.0, 1.0);
}
