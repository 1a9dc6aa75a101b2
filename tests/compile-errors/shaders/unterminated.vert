#version 330 core
in vec3 pos
in vec2 uv;

void main() {}
