#version 330 core
#include "inputs.glsl"

void main() {}
