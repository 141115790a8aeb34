//! What a game draws over its whole picture: darkness, a fade and shaders.

use super::{Draw, Figure, Item, Pen, ShapeStyle};
use crate::{Blend, Color, Error, ErrorKind, Fx, Rect, Vec2};

impl Draw {
    /// Multiplies the world by this colour, except where there is [light](Self::light).
    ///
    /// It lies in front of tiles and entities, and behind what `draw` adds. Give it a `depth` to
    /// let what is in front of that glow.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// fn night(world: &World, hero: Id, draw: &mut Draw) {
    ///     draw.darkness(Color::hex(0x101830));
    ///     draw.light(world.position(hero), 64).color(Color::hex(0xffe0b0)).attached_to(hero);
    /// }
    /// ```
    pub fn darkness(&mut self, color: Color) -> ShapeStyle<'_> {
        let item = self.canvas().add(Figure::Darkness, Vec2::ZERO);
        ShapeStyle { item }.color(color).depth(i16::MAX - 1)
    }

    /// Lights the [darkness](Self::darkness) round a point of the world, less and less out to
    /// `radius`. Lights add up, and cast no shadows.
    pub fn light(&mut self, center: Vec2, radius: impl Into<Fx>) -> ShapeStyle<'_> {
        let figure = Figure::Light { radius: radius.into().max(Fx::ZERO) };
        ShapeStyle { item: self.world().add(figure, center) }
    }

    /// Covers all that is drawn so far with a colour: not at all at 0, and wholly at 1.
    pub fn fade(&mut self, color: Color, amount: impl Into<Fx>) {
        let alpha = (amount.into().clamp(0, 1) * i32::from(color.a)).round().to_int() as u8;
        if alpha > 0 {
            let canvas = Rect::new(Vec2::ZERO, self.viewport.canvas);
            self.canvas().rect(canvas).color(color.with_alpha(alpha));
        }
    }

    /// Sets how every particle is mixed with what lies behind it.
    pub fn particle_blend(&mut self, blend: Blend) {
        self.pen.items[self.particles.clone()].iter_mut().for_each(|item| item.blend = blend);
    }

    /// Passes all that is drawn so far through one of the game's
    /// [shaders](crate::AssetList::shader). What is drawn after it is left as it is.
    ///
    /// An unknown name makes the Scene an error.
    ///
    /// ```
    /// # use ratchet_sim::prelude::*;
    /// fn dizzy(pain: Fx, draw: &mut Draw) {
    ///     draw.shader("wobble").number("strength", pain).color("tint", Color::RED);
    /// }
    /// ```
    pub fn shader(&mut self, name: &str) -> ShaderStyle<'_> {
        let seconds = self.seconds;
        let pen = self.canvas();
        match pen.assets.shader_index(name) {
            Ok(shader) => {
                pen.add(Figure::Shader { shader, seconds, values: Vec::new() }, Vec2::ZERO);
                ShaderStyle(Some(pen))
            }
            Err(error) => {
                pen.fail(error);
                ShaderStyle(None)
            }
        }
    }
}

/// Sets the uniforms of the shader that was just drawn. A name that its file does not have makes
/// the Scene an error.
pub struct ShaderStyle<'a>(Option<&'a mut Pen>);

impl ShaderStyle<'_> {
    /// Sets a `uniform float`.
    pub fn number(self, name: &str, number: impl Into<Fx>) -> Self {
        self.set(name, &[number.into()])
    }

    /// Sets a `uniform vec2`.
    pub fn vector(self, name: &str, vector: Vec2) -> Self {
        self.set(name, &[vector.x, vector.y])
    }

    /// Sets a `uniform vec4`, with each part from 0 to 1.
    pub fn color(self, name: &str, Color { r, g, b, a }: Color) -> Self {
        self.set(name, &[r, g, b, a].map(|part| Fx::ratio(part.into(), 255)))
    }

    fn set(mut self, name: &str, numbers: &[Fx]) -> Self {
        let Some(pen) = &mut self.0 else { return self };
        if let Some(Item { figure: Figure::Shader { shader, values, .. }, .. }) =
            pen.items.last_mut()
        {
            values.push((name.to_owned(), numbers.to_vec()));
            let shader = &pen.assets.shaders()[*shader];
            let kind = ["float", "vec2", "vec3", "vec4"][numbers.len() - 1];
            if !shader.declares(kind, name) {
                let message = format!("the shader has no `uniform {kind} {name}`");
                pen.fail(Error::new(ErrorKind::Asset, message).in_file(shader.path()));
            }
        }
        self
    }
}
