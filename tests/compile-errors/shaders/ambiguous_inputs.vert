#version 330 core
in vec2 uv, a_uv;

void main() {}
