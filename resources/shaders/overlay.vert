#version 330 core
in vec3 position;
in vec3 otherEnd;
in vec2 pixelOffset;
in vec2 uv;
in vec4 colour;

uniform mat4 worldToClip;
uniform vec2 viewportSize;
uniform vec3 cameraPosition;
uniform float isScreenSpace;
uniform float isOrthographic;

out vec2 vUv;
out vec4 vColour;

// Applies a depth bias to avoid z-fighting with coplanar surfaces.
vec4 projectPoint(vec3 point) {
    vec4 clip = worldToClip * vec4(mix(point, cameraPosition, 0.004 * (1.0 - isOrthographic)), 1.0);
    clip.z -= 0.0001 * isOrthographic;
    return clip;
}

void main() {
    vec4 start = isScreenSpace > 0.5 ? vec4(position, 1.0) : projectPoint(position);
    vec2 offset = pixelOffset;
    if (otherEnd != position) {
        vec4 end = projectPoint(otherEnd);
        // An endpoint behind the camera cannot be projected, so the line is clipped to w = minW.
        const float minW = 0.02;
        if (start.w < minW && end.w > minW)
            start = mix(start, end, (minW - start.w) / (end.w - start.w));
        else if (end.w < minW && start.w > minW)
            end = mix(end, start, (minW - end.w) / (start.w - end.w));
        vec2 direction = normalize((end.xy / end.w - start.xy / start.w) * viewportSize + vec2(1e-6, 0.0));
        offset = direction * pixelOffset.x + vec2(-direction.y, direction.x) * pixelOffset.y;
    } else if (pixelOffset != vec2(0.0) && start.w > 0.0) {
        // Snaps to the pixel grid, which keeps text sharp.
        start.xy = (floor((start.xy / start.w + 1.0) * 0.5 * viewportSize + 0.01) * 2.0 / viewportSize - 1.0) * start.w;
    }
    vUv = uv;
    vColour = colour;
    gl_Position = vec4(start.xy + offset * 2.0 / viewportSize * start.w, start.zw);
}
