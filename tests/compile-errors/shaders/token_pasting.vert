#version 330 core
#define INPUT(name) in vec3 a_##name;
INPUT(pos)

void main() {}
