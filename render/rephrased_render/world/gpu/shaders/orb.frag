// The near side of the orb: clear in the middle, and bright at its edge.

noperspective in vec2 place;
out vec4 result;

void main() {
    float from_middle = length(place);
    float bulge = sqrt(max(1.0 - from_middle * from_middle, 0.0));
    gl_FragDepth = gl_FragCoord.z + 0.5 * bulge * orb_radius * view_scale.z;
    float inside = (1.0 - from_middle) * orb_radius;
    float rim = (1.0 - bulge) * (1.0 - bulge);
    float glow = 0.07 + 0.55 * rim + 0.4 * (1.0 - ramp(0.03, 0.03 + pixel, inside));
    // Its lower half fades, or it would hang over the cliffs like a drip.
    float height = dot(vec3(place, bulge), vec3(AXES[0].z, AXES[1].z, AXES[2].z)) * orb_radius;
    glow *= ramp(-1.2, -0.2, height);
    result = vec4(mix(orb_colour, RUNE, glow), 0.8) * glow * ramp(0.0, pixel, inside) * orb_strength;
}
