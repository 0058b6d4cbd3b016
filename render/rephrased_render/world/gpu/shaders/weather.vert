// One speck of weather. Its number and the time decide all about it.

uniform vec2 field;
uniform int shape;
uniform vec2 half_size;
uniform vec2 velocity;
uniform vec4 motion;
uniform vec4 tint;
uniform float twinkle;
uniform bool on_water;

noperspective out vec2 place;
flat out vec4 colour;
flat out vec2 soft;
flat out float age;

void main() {
    float wander = motion.x, tilt = motion.y, spin = motion.z, pulse = motion.w;
    float number = float(gl_InstanceID) + 1.0;
    float luck = scatter(vec2(number, 5.0));
    // These steps spread any count of specks evenly.
    vec2 home = fract(number * vec2(0.7549, 0.5698)) + 0.08 * vec2(luck, scatter(vec2(7.0, number)));
    vec2 sway = wander * sin(time * vec2(0.7, 0.53) * (0.6 + luck) + number * vec2(1.0, 2.3));
    vec2 moved = home * field + velocity * time * (0.7 + 0.6 * luck) + sway - (centre * AXES).xy;
    vec2 middle = mod(moved, field) - 0.5 * field;

    age = fract(time * (pulse > 0.0 ? pulse : 0.9) + luck * 7.0);
    float presence = pulse > 0.0 ? mix(0.6, sin(age * 3.1416), twinkle) : 1.0;
    presence = shape == 2 ? 1.0 - age : presence;
    vec2 size = max(half_size * (0.65 + 0.7 * fract(luck * 13.0)), vec2(0.7 * pixel));
    float turn = tilt + spin * (time + number);
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    vec2 seen = middle + mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * (place * size);

    float nearer = 0.0;
    if (on_water) {
        nearer = (sea_level + 0.03 - centre.z - seen.y * AXES[1].z) / AXES[2].z;
        // They shrink from sight before they reach the horizon.
        presence *= ramp(skyline - 0.04, skyline - 0.18, 0.5 + 0.5 * middle.y * view_scale.y);
    }
    gl_Position = vec4(vec3(seen, nearer) * view_scale, 1.0);
    colour = vec4(tint.rgb, 1.0) * tint.a * presence;
    soft = pixel / size;
}
