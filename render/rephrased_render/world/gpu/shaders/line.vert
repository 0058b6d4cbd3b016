in vec4 position;
in vec4 paint;
in vec3 outward;

noperspective out vec4 colour;
noperspective out float across;

void main() {
    vec3 world = in_wind(position);
    float reach = ink_width * 0.5 + 0.5;
    gl_Position = to_screen(world);
    // It is drawn a little nearer than its faces, or they would cover half of it.
    gl_Position.xyz += vec3(outward.xy * reach, 2.2 * reach) * pixel * view_scale;
    across = outward.z * reach;
    float clear = clearness(world.z);
    colour = vec4(mix(ink, paint.rgb * shade, 0.3 * detail), 1.0) * paint.a * clear * clear;
}
