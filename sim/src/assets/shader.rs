//! Shaders, which only a viewer compiles.

use super::{asset_error, loader::Loader};
use crate::Error;

/// A game's own [post-process shader](crate::Draw::shader). The step never looks inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shader {
    name: String,
    path: String,
    source: String,
}

impl Shader {
    /// The name that game code uses.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where the file is, from the assets folder.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The GLSL.
    pub fn source(&self) -> &str {
        &self.source
    }

    /// Whether some statement has `uniform`, this type and this name. A graphics card cannot say:
    /// it forgets a uniform that has no effect.
    pub(crate) fn declares(&self, kind: &str, name: &str) -> bool {
        let mut statements = self.source.split(';');
        statements.any(|text| ["uniform", kind, name].iter().all(|word| mentions(text, word)))
    }
}

impl Loader<'_> {
    pub(super) fn load_shader(&mut self, name: &str, path: &str) -> Result<(), Error> {
        const HELP: &str = "write only uniforms, functions and `vec4 effect(vec2 uv) { ... }`";
        if self.library.shaders.iter().any(|shader| shader.name == name) {
            return Err(asset_error(format!("two shaders are named {name:?}")));
        }
        let shader = Shader { name: name.into(), path: path.into(), source: self.read_text(path)? };
        let mut lines = shader.source.lines().zip(1..);
        if let Some((_, number)) = lines.find(|(line, _)| line.trim().starts_with("#version")) {
            let error = asset_error("the viewer chooses the #version");
            return Err(error.at_line(number).with_help(HELP));
        }
        if !mentions(&shader.source, "effect") {
            return Err(asset_error("it has no function named `effect`").with_help(HELP));
        }
        self.library.shaders.push(shader);
        Ok(())
    }
}

fn mentions(text: &str, word: &str) -> bool {
    text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').any(|it| it == word)
}
