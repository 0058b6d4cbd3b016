// How a face is lit, and where it lies in its pattern. It sets what surface.glsl reads.

void lay_pattern(vec3 grain, vec3 normal) {
    upward = step(0.7, normal.z);
    place = upward > 0.5 ? grain.xy : vec2(abs(normal.x) > abs(normal.y) ? grain.y : grain.x, grain.z);
}

void light(vec3 normal) {
    shadow_place = to_shadow_map(world + normal * shadow_texel * (1.0 + SHADOW_SPREAD)) * 0.5 + 0.5;
    // Tops are palest, faces to the left are warm, and faces to the right take the shade's hue.
    float facing = dot(normal, normalize(vec3(-SHADOW_REACH, 1.0)));
    float brightness = max(daylight.r, max(daylight.g, daylight.b));
    skylight = brightness * shade * (1.0 + 0.1 * normal.z - 0.06 * normal.y);
    vec3 full = daylight * mix(vec3(0.98, 0.92, 0.88), vec3(1.0), max(normal.z, 0.0));
    sunlight = mix(skylight, full, ramp(-0.05, 0.3, facing));
    if (pattern == GLOW) {
        sunlight = skylight = vec3(1.0);
    } else if (pattern == GLINTS) {
        // Ice and glass let light through, so their shade is pale.
        skylight = mix(skylight, daylight, 0.6);
        sunlight = max(sunlight, skylight);
    }
}
