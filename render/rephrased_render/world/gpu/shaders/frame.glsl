// What every shader knows of the frame. Colours have premultiplied alpha, and what is left
// transparent becomes sky.

layout(std140) uniform Frame {
    vec3 centre;        float time;
    vec3 view_scale;    float pixel;
    vec3 shadow_centre; float shadow_reach;
    vec3 shade;         float shadow_texel;
    vec3 haze;          float lowest;
    vec3 ink;           float ink_width;
    vec3 cover;         float detail;
    vec3 accent;        float orb_radius;
    vec3 orb_colour;    float orb_strength;
    vec3 daylight;      float sea_level;
    vec3 far_water;     float skyline;
    vec4 orbs[MOST_ORBS];
};

vec4 to_screen(vec3 point) {
    return vec4(((point - centre) * AXES) * view_scale, 1.0);
}

// A point is filed under where its shadow would fall on a level plane.
vec3 to_shadow_map(vec3 point) {
    vec3 from_centre = point - shadow_centre;
    vec2 fallen = from_centre.xy + from_centre.z * SHADOW_REACH;
    return vec3(fallen / shadow_reach, -from_centre.z / 64.0);
}

vec3 in_wind(vec4 position) {
    float gust = sin(time * 1.4 + position.x * 0.8 + position.y * 0.5);
    return position.xyz + vec3(gust, gust, 0.0) * position.w;
}

// From 0 at the foot of the fog to 1 in clear air.
float clearness(float height) {
    float share = clamp((height - lowest + FOG_DEPTH) / (FOG_DEPTH - 0.8), 0.0, 1.0);
    return share * share * (1.6 - 0.6 * share);
}

float ramp(float from, float to, float value) {
    return clamp((value - from) / (to - from), 0.0, 1.0);
}

// From 0 near by to 1 where open water ends, for a share of the picture's height.
float farness(float height) {
    return ramp(skyline - 0.26, skyline, height);
}

float scatter(vec2 cell) {
    vec2 mixed = fract(cell * vec2(0.3183, 0.3679) + 0.17) * 17.0;
    return fract(mixed.x * mixed.y * (mixed.x + mixed.y));
}
