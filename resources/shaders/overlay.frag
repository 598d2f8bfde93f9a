#version 330 core
in vec2 vUv;
in vec4 vColour;

uniform sampler2D image;

out vec4 fragColour;

void main() {
    fragColour = texture(image, vUv) * vColour;
}
