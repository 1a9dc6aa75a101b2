#version 430 core
in vec4 bones[2][3];

void main() {}
