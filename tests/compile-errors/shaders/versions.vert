#ifdef GL_ES
attribute vec4 color;
#else
in vec3 pos;
#endif

void main() {}
