// Lays the world over the sky.

uniform sampler2D world;
uniform sampler2D sky;
uniform ivec2 corner;
uniform float mist;
uniform vec3 sky_light;

noperspective in vec2 place;
out vec4 result;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy) - corner;
    vec2 from_middle = place - 0.5;
    float far = dot(from_middle, from_middle);
    vec4 near = texelFetch(world, texel, 0) * (1.0 - mist * ramp(0.2, 0.5, far));
    vec3 picture = near.rgb + texelFetch(sky, texel, 0).rgb * sky_light * (1.0 - near.a);
    result = vec4(picture * mix(vec3(1.0), shade, far * far * 1.6), 1.0);
}
