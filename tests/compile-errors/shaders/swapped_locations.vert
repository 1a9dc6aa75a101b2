#version 330 core
layout(location = 1) in vec3 pos;
layout(location = 0) in vec3 normal;
void main() {}
