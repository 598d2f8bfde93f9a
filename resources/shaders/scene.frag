#version 330 core
in vec3 vPosition;
in vec3 vNormal;
in vec2 vUv;
in vec3 vColour;
flat in vec3 vEmissive;
flat in vec4 vTint;
flat in ivec2 vLightSpan;

uniform sampler2D image;
uniform sampler2D lights;
uniform vec3 cameraPosition;
uniform vec3 backgroundColour;
// x: start distance in metres; y: density per metre.
uniform vec2 fog;
// Darkens low geometry. x: minimum height; y: brightness gain per metre above it.
uniform vec2 heightShading;
uniform float dimBelow;
uniform float lightScale;

out vec4 fragColour;

// The same transfer functions as in core/geometry/colour.h.
vec3 srgbToLinear(vec3 srgb) {
    return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThanEqual(srgb, vec3(0.04045)));
}

vec3 linearToSrgb(vec3 rgb) {
    return mix(1.055 * pow(rgb, vec3(1.0 / 2.4)) - 0.055, rgb * 12.92, lessThanEqual(rgb, vec3(0.0031308)));
}

void main() {
    vec3 albedo = srgbToLinear(texture(image, vUv).rgb) * vColour;
    albedo = mix(albedo, vTint.rgb * (0.45 + albedo.g), vTint.a);

    // Each of the six axis directions gets a distinct shade, so that every edge is visible.
    vec3 normal = gl_FrontFacing ? vNormal : -vNormal;
    vec3 light = lightScale * (vec3(0.46, 0.49, 0.56) + dot(normal, vec3(0.13, 0.18, 0.03)) +
                             vec3(0.70, 0.64, 0.53) * max(dot(normal, vec3(0.15, 0.90, 0.40)), 0.0));
    light *= min(1.0, 0.62 + max(vPosition.y - heightShading.x, 0.0) * heightShading.y);
    for (int index = vLightSpan.x; index < vLightSpan.x + vLightSpan.y; ++index) {
        ivec2 coord = ivec2((index & 127) * 2, index >> 7);
        vec4 positionAndRange = texelFetch(lights, coord, 0);
        vec3 toLight = positionAndRange.xyz - vPosition;
        float distSq = dot(toLight, toLight);
        float falloff = max(1.0 - distSq * positionAndRange.w, 0.0);
        float nDotL = max(dot(normal, toLight) * inversesqrt(distSq + 0.01) * 0.8 + 0.2, 0.0);
        light += texelFetch(lights, coord + ivec2(1, 0), 0).rgb * (2.2 * falloff * falloff * nDotL / (1.0 + distSq * 0.08));
    }

    vec3 radiance = albedo * light;
    vec3 encoded = linearToSrgb(radiance * 1.05 / (1.0 + radiance * 0.5) + vEmissive);
    float fogFactor = clamp((distance(vPosition, cameraPosition) - fog.x) * fog.y, 0.0, 0.7);
    fragColour = vec4(mix(encoded, backgroundColour, vPosition.y < dimBelow ? max(fogFactor, 0.62) : fogFactor), 1.0);
}
