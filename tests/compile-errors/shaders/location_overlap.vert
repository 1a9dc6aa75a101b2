#version 330 core
layout(location = 0) in mat4 model;
layout(location = 1) in vec3 pos;
void main() {}
