//! Tilesets, and the pictures of their tiles.

use super::{
    Reader,
    element::{Element, Place},
    properties::Members,
    shapes::Shape,
};
use crate::order;
use crate::{
    Error, Fx, SpriteFrame, Vec2,
    assets::{
        asset_error,
        loader::Loader,
        maps::pictures::{Picture, Sheet},
    },
    tilemap::Cell,
};
use std::{collections::BTreeMap, rc::Rc};

/// The same three bits as in a [`Cell`].
pub(super) const FLIP_BITS: u32 = Cell::FLIP_X | Cell::FLIP_Y | Cell::TRANSPOSE;
/// Leaves out three flips, and a fourth flag that only hexagonal maps use.
pub(super) const GID_BITS: u32 = (1 << 28) - 1;

/// The point of its box at which a tile object is placed, in halves of its size.
const ALIGNMENTS: [(&str, (i32, i32)); 10] = [
    ("unspecified", (0, 2)),
    ("topleft", (0, 0)),
    ("top", (1, 0)),
    ("topright", (2, 0)),
    ("left", (0, 1)),
    ("center", (1, 1)),
    ("right", (2, 1)),
    ("bottomleft", (0, 2)),
    ("bottom", (1, 2)),
    ("bottomright", (2, 2)),
];

pub(super) struct Tileset {
    pub name: String,
    pub place: Place,
    /// With none, each tile has an image of its own.
    sheet: Option<Sheet>,
    /// Set if the sheet's image is not of its stated size, which may be why a tile is missing.
    resized: Option<Error>,
    pub offset: Vec2,
    /// Whether a tile layer scales its tiles to the map's grid.
    pub is_grid_sized: bool,
    pub keeps_proportions: bool,
    /// The point of its box at which a tile object is placed, as shares of its size.
    pub alignment: Vec2,
    /// Only those that the file says something about.
    pub tiles: BTreeMap<u32, TileData>,
}

pub(super) struct TileData {
    pub place: Place,
    pub class: String,
    pub members: Members,
    image: Option<SpriteFrame>,
    /// Tiles with their durations in milliseconds.
    steps: Vec<(u32, u32)>,
    pub shapes: Vec<Shape>,
}

/// Frames of a picture's sprite, with their durations in milliseconds.
pub(super) type Steps = Vec<(u32, u32)>;

/// The tilesets of a map or a template, each with the number of its first tile.
pub(super) struct Tilesets(pub Vec<(u32, Rc<Tileset>)>);

impl Tilesets {
    /// The tileset of a number with no flips, and the tile's id in it.
    pub fn find(&self, gid: u32) -> Result<(&Tileset, u32), Error> {
        let found = self.0[..self.0.partition_point(|&(first, _)| first <= gid)].last();
        let (first, tileset) =
            found.ok_or_else(|| asset_error(format!("no tileset has the tile {gid}")))?;
        Ok((tileset, gid - first))
    }
}

impl Reader<'_, '_> {
    pub(super) fn tilesets_of(&mut self, owner: &Element) -> Result<Tilesets, Error> {
        let mut tilesets: Vec<(u32, Rc<Tileset>)> = Vec::new();
        for element in owner.all("tileset") {
            let first_gid = element.whole("firstgid")?;
            if first_gid <= tilesets.last().map_or(0, |&(first, _)| first) {
                return Err(element.bad_value("firstgid", "above that of the tileset before"));
            }
            let tileset = match element.get("source") {
                Some(written) => self.external_tileset(self.find(element, written, "tileset")?)?,
                None => Rc::new(self.tileset(element)?),
            };
            tilesets.push((first_gid, tileset));
        }
        Ok(Tilesets(tilesets))
    }

    fn external_tileset(&mut self, file: String) -> Result<Rc<Tileset>, Error> {
        if let Some(tileset) = self.tilesets.get(&file) {
            return Ok(Rc::clone(tileset));
        }
        let tileset = Rc::new(self.tileset(&self.parse_file(&file, "tileset")?)?);
        self.tilesets.insert(file, Rc::clone(&tileset));
        Ok(tileset)
    }

    fn tileset(&mut self, element: &Element) -> Result<Tileset, Error> {
        let (mut sheet, mut resized) = (None, None);
        if let Some(image) = element.child("image") {
            let index = self.image(image)?;
            resized = self.check_size(image, index);
            sheet = Some(self.sheet(element, index)?);
        }
        let tiles = element.all("tile").map(|tile| Ok((tile.whole("id")?, self.tile(tile)?)));
        let (across, down) = element.choice("objectalignment", &ALIGNMENTS)?;
        let offset = element.child("tileoffset").map(|it| it.vector("x", "y", Fx::ZERO));
        Ok(Tileset {
            name: element.string("name").to_owned(),
            place: element.place.clone(),
            tiles: order::tree_of(tiles.collect::<Result<Vec<_>, Error>>()?),
            sheet,
            resized,
            offset: offset.transpose()?.unwrap_or(Vec2::ZERO),
            is_grid_sized: element.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            keeps_proportions: element
                .choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
            alignment: Vec2::ints(across, down) / 2,
        })
    }

    fn sheet(&self, element: &Element, image: usize) -> Result<Sheet, Error> {
        let optional = |key| element.optional_whole(key).map(Option::unwrap_or_default);
        let mut sheet = Sheet {
            image,
            tile_width: element.whole("tilewidth")?,
            tile_height: element.whole("tileheight")?,
            margin: optional("margin")?,
            spacing: optional("spacing")?,
            // The numbers in the layers go by the columns as saved, even if the image has grown.
            columns: optional("columns")?,
        };
        if sheet.tile_width == 0 || sheet.tile_height == 0 {
            return Err(element.place.error("the tileset's tiles have no size"));
        }
        if sheet.columns == 0 {
            sheet.columns = self.loader.room_in(&sheet).0;
        }
        Ok(sheet)
    }

    fn tile(&mut self, element: &Element) -> Result<TileData, Error> {
        let mut image = None;
        if let Some(source) = element.child("image") {
            let index = self.image(source)?;
            self.check_size(source, index);
            let whole = self.loader.whole_frame(index);
            image = Some(SpriteFrame {
                x: element.optional_whole("x")?.unwrap_or(0),
                y: element.optional_whole("y")?.unwrap_or(0),
                width: element.optional_whole("width")?.unwrap_or(whole.width),
                height: element.optional_whole("height")?.unwrap_or(whole.height),
                ..whole
            });
        }
        let steps = element.items("animation", "frame");
        let steps = steps.map(|step| Ok((step.whole("tileid")?, step.whole("duration")?)));
        let members = self.properties.read(element)?;
        let shapes = element.items("objectgroup", "object");
        let shapes =
            shapes.filter_map(|shape| Shape::read(shape, &mut self.properties).transpose());
        Ok(TileData {
            place: element.place.clone(),
            class: element.class().unwrap_or_default().to_owned(),
            members,
            image: image.filter(|frame| frame.width > 0 && frame.height > 0),
            steps: steps.collect::<Result<_, Error>>()?,
            shapes: shapes.collect::<Result<_, _>>()?,
        })
    }

    pub(super) fn image(&mut self, element: &Element) -> Result<usize, Error> {
        let Some(written) = element.get("source").filter(|source| !source.is_empty()) else {
            let error = element.place.error("images inside the file are not supported");
            return Err(error.with_help("keep the image in a PNG file of its own"));
        };
        self.loader.image_named_in(element.place.file(), written, element.color("trans")?)
    }

    /// Only a warning, since an image that has gained tiles at its edges is drawn rightly.
    fn check_size(&mut self, element: &Element, image: usize) -> Option<Error> {
        let side = |key| element.whole(key).ok().filter(|&side| side > 0);
        let warning = self.loader.size_warning(image, side("width").zip(side("height"))?)?;
        self.loader.warn(element.place.mark(warning.clone()));
        Some(warning)
    }
}

impl Tileset {
    /// The tile as it is while it stands still.
    pub fn picture(&self, loader: &mut Loader<'_>, id: u32) -> Result<Picture, Error> {
        let Some(sheet) = &self.sheet else { return loader.picture_of(vec![self.image_of(id)?]) };
        let (columns, across) = (sheet.columns, loader.room_in(sheet).0);
        if columns > across {
            let (name, image) = (&self.name, &loader.library.images[sheet.image]);
            return Err(self.place.mark(self.lack(format!(
                "the tileset {name:?} has {columns} columns, and {image:?} has room for {across}"
            ))));
        }
        loader.sheet_picture(sheet, id)?.ok_or_else(|| self.no_such_tile(id))
    }

    /// As `picture`, but of a sprite that has every frame of the tile's animation.
    pub fn animation(&self, loader: &mut Loader<'_>, id: u32) -> Result<(Picture, Steps), Error> {
        let still = self.picture(loader, id)?;
        let steps = self.tiles.get(&id).map_or(&[][..], |tile| &tile.steps);
        if self.sheet.is_some() || steps.is_empty() {
            steps.iter().try_for_each(|&(id, _)| self.picture(loader, id).map(drop))?;
            return Ok((still, steps.to_vec()));
        }
        let frames = steps.iter().map(|&(id, _)| self.image_of(id)).collect::<Result<_, _>>()?;
        Ok((loader.picture_of(frames)?, (0..).zip(steps.iter().map(|step| step.1)).collect()))
    }

    fn image_of(&self, id: u32) -> Result<SpriteFrame, Error> {
        self.tiles.get(&id).and_then(|tile| tile.image).ok_or_else(|| self.no_such_tile(id))
    }

    fn no_such_tile(&self, id: u32) -> Error {
        self.lack(format!("the tileset {:?} has no tile {id}", self.name))
    }

    fn lack(&self, message: String) -> Error {
        match &self.resized {
            Some(resized) => resized.clone().within(message),
            None => asset_error(message),
        }
    }
}
