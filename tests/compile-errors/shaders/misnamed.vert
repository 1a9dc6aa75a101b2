#version 330 core
in vec3 aPos;
in vec2 aTexCoord;

void main() {}
