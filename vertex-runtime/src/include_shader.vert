// The shader that the documentation of `include_shader!` includes.
in vec3 pos;
in vec4 tint;
#ifdef LIT
in vec3 aNormal;
#endif

void main() {
    gl_Position = vec4(pos, 1.0);
}
