in vec3 middle;
in vec3 across;
in vec3 along;
in vec4 tint;
in vec4 shape;

noperspective out vec2 place;
flat out vec4 colour;
flat out vec4 edge;

void main() {
    place = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    gl_Position = to_screen(middle + across * place.x + along * place.y);
    float cell = shape.x, weight = shape.y, blur = shape.z, shine = shape.w;
    // Light adds to what is behind it; paint covers it.
    colour = vec4(tint.rgb, 1.0 - shine) * tint.a;
    float soft = 0.7 * pixel / length(across);
    weight = weight > 0.0 ? max(weight, soft) : weight;  // A line is never too thin to be bright.
    vec2 corner = cell < 0.0 ? vec2(cell) : vec2(mod(cell, ATLAS_CELLS), floor(cell / ATLAS_CELLS));
    edge = vec4(corner, weight - soft, weight + soft + blur);
}
