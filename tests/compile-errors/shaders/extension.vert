#version 330 core
#ifdef GL_ARB_gpu_shader5
in float weight;
#endif

void main() {}
