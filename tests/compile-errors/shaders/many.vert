#version 330 core
in mat4 bones[8];
in float size;

void main() {}
