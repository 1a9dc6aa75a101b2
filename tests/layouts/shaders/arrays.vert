#version 430 core
in vec4 m[32];
void main() {}
