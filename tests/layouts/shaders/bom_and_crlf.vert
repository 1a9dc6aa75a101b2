#version 330 core
// 顶点
in vec3 aPos;
void main() {}