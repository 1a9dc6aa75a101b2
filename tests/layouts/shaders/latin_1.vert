#version 330 core
// © 2009
in vec3 pos;
