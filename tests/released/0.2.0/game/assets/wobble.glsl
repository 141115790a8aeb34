uniform float strength;
uniform vec2 drift;
uniform vec4 tint;

vec4 effect(vec2 uv) {
    return tint * screen(uv + strength * drift * sin(uv.y * 30.0 + time) / canvas);
}
