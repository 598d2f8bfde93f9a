#version 330 core
in vec3 position;
in vec3 normal;
in vec2 uv;
in vec3 colour;
in vec3 emissive;
in vec4 rowX;
in vec4 rowY;
in vec4 rowZ;
in vec4 tint;
in vec2 lightSpan;

uniform mat4 worldToClip;
uniform float clipHeight;
uniform float clipDepth;

out vec3 vPosition;
out vec3 vNormal;
out vec2 vUv;
out vec3 vColour;
flat out vec3 vEmissive;
flat out vec4 vTint;
flat out ivec2 vLightSpan;

void main() {
    vec4 localPosition = vec4(position, 1.0);
    vPosition = vec3(dot(rowX, localPosition), dot(rowY, localPosition), dot(rowZ, localPosition));
    // The cofactor matrix handles non-uniform scaling; the determinant's sign handles mirroring.
    mat3 cofactors = mat3(cross(rowY.xyz, rowZ.xyz), cross(rowZ.xyz, rowX.xyz), cross(rowX.xyz, rowY.xyz));
    vNormal = normalize(normal * cofactors) * sign(dot(rowX.xyz, cofactors[0]));
    vUv = uv;
    vColour = colour;
    vEmissive = emissive;
    vTint = tint;
    vLightSpan = ivec2(lightSpan);
    gl_ClipDistance[0] = clipHeight - vPosition.y;
    gl_ClipDistance[1] = clipDepth - vPosition.z;
    gl_Position = worldToClip * vec4(vPosition, 1.0);
}
