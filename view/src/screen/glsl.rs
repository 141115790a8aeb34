//! The programs of a graphics card, in the GLSL that OpenGL 3.3 and WebGL2 share.

use ratchet_sim::{Assets, Blend, Error, ErrorKind, Shader};

const VERSION: &str = if cfg!(target_family = "wasm") {
    "#version 300 es\nprecision highp float;\nprecision highp int;\n"
} else {
    "#version 330\n"
};

/// The locations are raylib's. Its vertices have no room for a quad's glow, so that travels as z.
const VERTEX: &str = "
layout(location = 0) in vec3 pixel;
layout(location = 1) in vec2 texel;
layout(location = 3) in vec4 color;
uniform vec2 ratchet_size;
out vec2 ratchet_place;
flat out vec4 ratchet_tint;
flat out vec3 ratchet_glow;
void main() {
    gl_Position = vec4((pixel.xy / ratchet_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    ratchet_place = texel;
    ratchet_tint = color;
    ratchet_glow = vec3(ivec3(pixel.z) >> ivec3(16, 8, 0) & 255) / 255.0;
}";

const INPUTS: &str = "uniform sampler2D ratchet_page;
in vec2 ratchet_place;
out vec4 ratchet_result;
";

/// It gives premultiplied colour, which every blend can use.
const QUADS: &str = "flat in vec4 ratchet_tint;
flat in vec3 ratchet_glow;
void main() {
    vec4 color = texelFetch(ratchet_page, ivec2(ratchet_place), 0) * ratchet_tint;
    ratchet_result = vec4(min(color.rgb + ratchet_glow, 1.0) * color.a, color.a);
}";

/// What comes before a game's shader. The page is a copy of the picture, whose y points up.
const EFFECT: &str = "uniform vec2 canvas;
uniform float time;
vec4 screen(vec2 uv) {
    ivec2 size = textureSize(ratchet_page, 0);
    ivec2 place = ivec2(floor(vec2(uv.x, 1.0 - uv.y) * vec2(size)));
    return texelFetch(ratchet_page, clamp(place, ivec2(0), size - 1), 0);
}
vec4 effect(vec2 uv);
void main() {
    ratchet_result = vec4(effect(ratchet_place).rgb, 1.0);
}
#line 1
";

/// The vertex and the fragment shader of a program.
pub(crate) struct Program(pub [String; 2]);

impl Program {
    /// The program for quads, and then one for each of the game's shaders.
    pub fn all(assets: &Assets) -> impl Iterator<Item = Self> {
        [Self::new(QUADS, "")].into_iter().chain(assets.shaders().iter().map(Self::of))
    }

    fn of(shader: &Shader) -> Self {
        Self::new(EFFECT, shader.source())
    }

    fn new(ours: &str, games: &str) -> Self {
        Self([[VERSION, VERTEX].concat(), [VERSION, INPUTS, ours, games, "\n"].concat()])
    }
}

/// What a shell knows of its graphics card.
#[derive(Clone, Copy)]
pub(crate) struct Card {
    pub most_texture_pixels: u32,
    /// Gives the compiler's log if a program fails.
    pub try_program: fn(&Program) -> Result<(), String>,
}

impl Card {
    pub(super) fn check_shaders(&self, assets: &Assets) -> Result<(), Error> {
        assets.shaders().iter().try_for_each(|shader| {
            (self.try_program)(&Program::of(shader))
                .map_err(|log| explain(&log).in_file(shader.path()))
        })
    }
}

/// The factors of `glBlendFunc`, for premultiplied colour.
pub(crate) fn blend_factors(blend: Blend) -> [u32; 2] {
    const ONE: u32 = 1;
    const ONE_MINUS_SOURCE_ALPHA: u32 = 0x303;
    const DESTINATION_COLOR: u32 = 0x306;
    match blend {
        Blend::Add => [ONE, ONE],
        Blend::Multiply => [DESTINATION_COLOR, ONE_MINUS_SOURCE_ALPHA],
        _ => [ONE, ONE_MINUS_SOURCE_ALPHA],
    }
}

/// The first error of a log. Each maker writes the line after a 0, in a way of its own.
fn explain(log: &str) -> Error {
    let mut lines = log.lines().map(str::trim).filter(|line| !line.is_empty());
    let first = lines.clone().find(|line| line.contains("error") || line.contains("ERROR"));
    let first = first.or(lines.next()).unwrap_or("the graphics card gives no reason");
    let placed = first.trim_start_matches("ERROR: ").strip_prefix('0').and_then(|rest| {
        let rest = rest.strip_prefix([':', '('])?;
        let (line, rest) = rest.split_at(rest.find(|it: char| !it.is_ascii_digit())?);
        Some((line.parse().ok()?, rest.split_once(':')?.1))
    });
    let cause = placed.map_or(first, |(_, cause)| cause).trim().trim_start_matches("error: ");
    let error = Error::new(ErrorKind::Asset, format!("the shader does not compile: {cause}"));
    match placed {
        Some((line, _)) => error.at_line(line),
        None => error,
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_line_is_found_in_each_makers_log() {
        let logs = [
            (
                "0:2(3): warning: unused\n0:12(9): error: `x' undeclared\n",
                Some(12),
                "`x' undeclared",
            ),
            ("ERROR: 0:7: 'x' : undeclared\nERROR: 0:9: more", Some(7), "'x' : undeclared"),
            ("0(31) : error C1008: undefined x", Some(31), "error C1008: undefined x"),
            ("error: unresolved reference to `effect'", None, "unresolved reference to `effect'"),
        ];
        for (log, line, cause) in logs {
            let error = super::explain(log);
            let expected = format!("the shader does not compile: {cause}");
            assert_eq!((error.line(), error.message()), (line, &*expected));
        }
    }
}
