in vec3 pos;
in vec2 aUv;
void main() {}
