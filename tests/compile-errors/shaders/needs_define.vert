#version 330 core
#if QUALITY < 1
#error "QUALITY is not set"
#endif
in vec3 pos;

void main() {}
