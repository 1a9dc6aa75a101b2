#version 330 core
in vec3 pos;
in mat4 model;
in vec4 color;
out vec3 world;
out vec4 tint;
void main() {
    gl_Position = model * vec4(pos, 1.0);
    world = gl_Position.xyz;
    tint = color;
}
