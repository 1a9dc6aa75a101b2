#version 330 core
in i a;
in u b;
in d c;

void main() {}
