#version 330 core
in ivec3 pos;
in mat2 uv;

void main() {}
