// A timeline's light. It is blended so as to multiply the world by twice this.

uniform sampler2D picture;

noperspective in vec2 place;
out vec4 result;

void main() {
    result = texture(picture, place);
}
