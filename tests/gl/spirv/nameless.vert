#version 450
// The source of nameless.spv: glslangValidator -G -g0 nameless.vert -o nameless.spv
layout(location = 1) in vec2 first;
layout(location = 3) in vec2 second;
void main() { gl_Position = vec4(first, second) + float(gl_VertexID); }
