uniform int shape;

noperspective in vec2 place;
flat in vec4 colour;
flat in vec2 soft;
flat in float age;
out vec4 result;

void main() {
    float far = length(place), across = abs(place.x), share;
    if (shape == 0) {
        share = ramp(1.0, 1.0 - min(max(soft.x, soft.y), 0.6), far);
    } else if (shape == 1) {
        share = ramp(1.0, 0.0, far);
        share *= share * (3.0 - 2.0 * share);
    } else if (shape == 2) {
        share = ramp(0.03 + soft.y, 0.0, abs(far - 0.85 * age));
    } else {
        // A bird's two wings are the two sides of a crest, turned over.
        float beat = abs(age - 0.5) * 2.0;
        float curve = shape == 3 ? across * (2.4 - (1.5 + beat) * across) - 0.4 : 0.6 - across * (3.0 - 2.0 * across);
        share = ramp(soft.y, 0.0, abs(place.y - curve) - 0.24 * (1.0 - across));
    }
    result = colour * share;
}
