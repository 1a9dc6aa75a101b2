#version 330 core
#define TEN(x) x x x x x x x x x x
TEN(TEN(TEN(TEN(TEN(TEN(TEN(TEN(;))))))))

void main() {}
