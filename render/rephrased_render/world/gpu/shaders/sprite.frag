// Every sprite is a distance field, so one shape gives its line, its outline and its glow.

uniform sampler2D atlas;
uniform float opacity;

noperspective in vec2 place;
flat in vec4 colour;
flat in vec4 edge;
out vec4 result;

void main() {
    // With several samples, a pixel on the rim can lie outside the sprite, and in the next cell.
    vec2 inside = clamp(place, -1.0, 1.0);
    float stored = texture(atlas, (edge.xy + 0.5 + inside * 0.495) / ATLAS_CELLS).r - 0.25;
    float gap = edge.x == DOT ? length(place) : edge.x == STRIPE ? abs(place.x) : stored * 0.75;
    float share = 1.0 - ramp(edge.z, edge.w, gap);
    result = colour * opacity * share * (edge.w - edge.z > 0.15 ? share : 1.0);
}
