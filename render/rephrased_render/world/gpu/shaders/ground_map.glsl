uniform sampler2D ground_map;
uniform vec3 ground_map_place;

// Occlusion, plant cover, distance to an edge, and wear.
vec4 baked() {
    return texture(ground_map, (world.xy - ground_map_place.xy) * ground_map_place.z);
}
