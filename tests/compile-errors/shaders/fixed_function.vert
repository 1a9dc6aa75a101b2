#version 330 core
in vec3 pos;
vec3 n = gl_Normal;
void main() {}
