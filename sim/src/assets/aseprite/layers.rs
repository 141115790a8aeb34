//! Which layers show.

use super::document::Layer;
use crate::{Error, assets::asset_error};

/// One flag for each layer.
///
/// A chosen layer shows even if it is hidden, and a chosen group shows what is visible in it. With
/// no choice, the file itself is that group.
pub fn shown(layers: &[Layer], choice: Option<&[String]>) -> Result<Vec<bool>, Error> {
    let mut shown = vec![false; layers.len()];
    for name in choice.into_iter().flatten() {
        let mut named =
            layers.iter().zip(&mut shown).filter(|(it, _)| is_named(layers, it, name)).peekable();
        if named.peek().is_none() {
            return Err(asset_error(format!("there is no layer {name:?}"))
                .with_choices("layers", layers.iter().map(|layer| layer.name.as_str())));
        }
        named.for_each(|(_, is_shown)| *is_shown = true);
    }
    for (index, layer) in layers.iter().enumerate() {
        let group = layer.path.iter().nth_back(1);
        let is_in_shown = group.map_or(choice.is_none(), |&group| shown[group]);
        shown[index] = !layer.is_reference && (shown[index] || layer.is_visible && is_in_shown);
    }
    Ok(shown)
}

/// By its own name, or with those of its groups: `hat`, or `head/hat`.
fn is_named(layers: &[Layer], layer: &Layer, wanted: &str) -> bool {
    let mut rest = Some(wanted);
    layer.path.iter().rev().any(|&index| {
        let before = rest.and_then(|rest| rest.strip_suffix(layers[index].name.as_str()));
        rest = before.and_then(|before| before.strip_suffix('/'));
        before == Some("")
    })
}
