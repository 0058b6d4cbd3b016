// Lays a surround's scenery, or an artist's picture, over the sky.

#include backdrops/backdrop.glsl

uniform sampler2D sky;
uniform sampler2D picture;
uniform float picture_aspect;

// Returns the distance to a row of round billows along a height.
float to_clouds(vec2 point, float height, float width, float seed) {
    float gap = point.y - height + 0.075;
    for (float aside = -2.0; aside <= 2.0; aside++) {
        float cell = floor(point.x / width) + aside;
        float lift = 0.035 * sin(cell * width * 4.0 + seed * 2.0);
        vec2 middle = vec2((cell + scatter(vec2(cell, seed))) * width, height + lift - 0.03);
        float radius = width * (0.55 + 0.6 * scatter(vec2(seed, cell)));
        gap = min(gap, length((point - middle) * vec2(1.0, 1.7)) - radius);
    }
    return gap;
}

float to_towers(vec2 point, float height, float width, float seed) {
    float cell = floor(point.x / width);
    float luck = scatter(vec2(cell, seed));
    vec2 from_top = point - vec2((cell + 0.5) * width, height + 0.2 * scatter(vec2(seed, cell)));
    float half_width = width * (0.1 + 0.14 * luck);
    from_top.x = abs(from_top.x);
    float shaft = max(from_top.x - half_width, from_top.y);
    float ledge = max(from_top.x - half_width * 1.3, abs(from_top.y) - 0.003);
    float dome = length(from_top - vec2(0.0, half_width * 0.3)) - half_width * 0.9;
    float spike = max(from_top.x - 0.0006, from_top.y - half_width * 2.0);
    vec2 from_window = vec2(from_top.x, max(abs(from_top.y + 0.035) - 0.012, 0.0));
    float tower = max(min(min(shaft, ledge), min(dome, spike)), half_width * 0.35 - length(from_window));
    return luck < 0.45 ? 1.0 : tower;
}

// Draws long, flat clouds above a height.
vec3 with_streaks(vec3 sky, vec2 point, float height) {
    float row = floor(point.y * 22.0);
    float along = point.x * 1.6 + scatter(vec2(row, 2.0)) * 9.0;
    float luck = scatter(vec2(floor(along), row));
    vec2 from_middle = vec2((fract(along) - 0.5) / 1.6, (fract(point.y * 22.0) - 0.5) / 22.0);
    from_middle.x = max(abs(from_middle.x) - 0.05 - 0.2 * luck, 0.0) * 0.3;
    float cloud = inside(length(from_middle) - 0.009) * step(0.45, luck) * step(height * 22.0, row);
    return mix(sky, SUN, cloud * cloud_strength * 0.3);
}

// Each surround has its own. It returns the sky with what stands before it.
vec3 with_scenery(vec3 sky, vec3 air, vec2 point);

void main() {
    vec2 point = this_point();
    vec3 air = air_at(point);
    vec3 view = with_scenery(texelFetch(sky, ivec2(gl_FragCoord.xy), 0).rgb, air, point);
    if (picture_aspect > 0.0) {
        // It keeps its shape, and is cropped to fill the view.
        float wider = size.x / size.y / picture_aspect;
        vec4 pictured = texture(picture, 0.5 + (place - 0.5) * vec2(min(wider, 1.0), -min(1.0 / wider, 1.0)));
        view = mix(view, pictured.rgb, pictured.a);
    }
    // A trace of grain keeps the long gradients from banding.
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    result = vec4(mix(air, view, detail) + grain / 255.0, 1.0);
}
