#version 330 core
in vec3 pos;
#ifdef LIT
in vec3 normal;
#endif

void main() {}
