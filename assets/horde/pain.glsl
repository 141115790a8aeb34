// The edges redden, and the colours slip apart.
uniform float pain;

vec4 effect(vec2 uv) {
    vec2 slip = vec2(pain * 1.5 * sin(uv.y * 30.0 + time * 40.0) / canvas.x, 0.0);
    vec3 color = vec3(screen(uv + slip).r, screen(uv).g, screen(uv - slip).b);
    float edge = smoothstep(0.3, 0.8, distance(uv, vec2(0.5)));
    return vec4(mix(color, vec3(0.7, 0.0, 0.1), edge * pain), 1.0);
}
