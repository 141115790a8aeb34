//! A sprite that is stretched into a panel.

use super::atlas::Spot;
use super::batch::{Quad, narrow};
use super::figures::{Brush, texels};
use super::layout::pair;
use super::placement::Placement;
use ratchet_sim::{Color, Figure};

/// One of the three parts of an axis.
struct Slice {
    /// In whole pixels of the frame as trimmed.
    from: u32,
    length: u32,
    /// In the figure.
    start: f64,
    end: f64,
}

impl Brush {
    pub fn panel(&mut self, panel: &Figure, placement: &Placement, color: Color) {
        let Figure::Panel { sprite, frame, area, border, .. } = *panel else { return };
        let sprite = self.assets.sprite(sprite);
        let Some(&frame) = sprite.frames().get(frame as usize) else { return };
        let [whole, border, min, max] = [sprite.size(), border, area.min, area.max].map(pair);
        let kept = [[frame.offset_x, frame.width], [frame.offset_y, frame.height]];
        let [columns, rows] = [0, 1]
            .map(|axis| slices(whole[axis], border[axis], [min[axis], max[axis]], kept[axis]));

        let image = self.atlas.image(frame.image);
        for row in rows.iter().flatten() {
            for column in columns.iter().flatten() {
                let spot =
                    |x, y| Spot { x: image.x + frame.x + x, y: image.y + frame.y + y, ..image };
                let texels = if frame.rotated {
                    let corner = spot(frame.height - row.from - row.length, column.from);
                    let [a, b, c, d] = texels(corner, [row.length, column.length]);
                    [b, c, d, a]
                } else {
                    texels(spot(column.from, row.from), [column.length, row.length])
                };
                let corners = placement.corners([column.start, row.start], [column.end, row.end]);
                self.batch.push(Quad::new(narrow(corners), texels, color, image.page));
            }
        }
    }
}

/// In a box too small for both corners, they shrink. `kept` is what trimming left of the sprite.
fn slices(whole: f64, border: f64, [min, max]: [f64; 2], kept: [u32; 2]) -> [Option<Slice>; 3] {
    let border = border.min((whole - 1.0) / 2.0).floor().max(0.0);
    let shown = border.min((max - min) / 2.0);
    let (cuts, edges) =
        ([0.0, border, whole - border, whole], [min, min + shown, max - shown, max]);
    let [first, length] = kept.map(f64::from);
    [0, 1, 2].map(|part| {
        let (from, to) = (cuts[part].max(first), cuts[part + 1].min(first + length));
        let stretch = (edges[part + 1] - edges[part]) / (cuts[part + 1] - cuts[part]);
        let [start, end] = [from, to].map(|pixel| edges[part] + (pixel - cuts[part]) * stretch);
        let slice = Slice { from: (from - first) as u32, length: (to - from) as u32, start, end };
        (from < to && start < end).then_some(slice)
    })
}
