//! Checks a map and the files that it names, and writes them again in a form that `tiled` is safe on.

use super::{
    attributes::Element,
    layer_data::{Block, LayerData},
    layers::GID_BITS,
    values,
};
use crate::{
    Error,
    assets::{asset_error, limit_error, loader::Loader, path, text::line_at},
    tilemap::{Grid, MOST_TILES_IN_ALL},
};
use quick_xml::{Reader, escape::escape, events::Event};
use std::{collections::BTreeMap, fmt::Write};

const MOST_DEPTH: usize = 64;
/// Only the editor has a use for these.
const LEFT_OUT: [&str; 3] = ["editorsettings", "terraintypes", "wangsets"];

#[derive(Default)]
pub(super) struct Documents {
    pub texts: Vec<String>,
    /// The map's index in `texts`.
    pub map: usize,
    /// One for each of the map's tilesets.
    pub first_gids: Vec<u32>,
    /// By the `id` that each tile layer has been given.
    pub layers: Vec<LayerData>,
    by_path: BTreeMap<(String, &'static str), usize>,
    is_infinite: bool,
    tile_count: usize,
}

/// A document as far as it has been read.
struct Document<'a> {
    file: &'a str,
    root: &'static str,
    /// The open elements, outermost first, and whether each is written out.
    open: Vec<(String, bool)>,
    output: String,
    line: u32,
    /// Of the latest tileset. Only a collection of images may have none.
    has_sizeless_tiles: bool,
}

impl Documents {
    pub fn read(loader: &mut Loader<'_>, file: &str) -> Result<Self, Error> {
        let mut documents = Self::default();
        documents.map = documents.add(loader, file, "map")?;
        Ok(documents)
    }

    fn add(
        &mut self,
        loader: &mut Loader<'_>,
        file: &str,
        root: &'static str,
    ) -> Result<usize, Error> {
        if let Some(&index) = self.by_path.get(&(file.to_owned(), root)) {
            return Ok(index);
        }
        let text = loader.read_text(file)?;
        if text.trim_start().starts_with('{') {
            return Err(asset_error("Tiled's JSON format is not supported")
                .in_file(file)
                .with_help(format!("save the {root} as XML")));
        }
        let mut document = Document {
            file,
            root,
            open: Vec::new(),
            output: String::new(),
            line: 1,
            has_sizeless_tiles: false,
        };
        self.scan(loader, &text, &mut document).map_err(|error| document.place(error))?;
        self.texts.push(document.output);
        self.by_path.insert((file.to_owned(), root), self.texts.len() - 1);
        Ok(self.texts.len() - 1)
    }

    fn scan(
        &mut self,
        loader: &mut Loader<'_>,
        text: &str,
        document: &mut Document<'_>,
    ) -> Result<(), Error> {
        let damaged = |error: quick_xml::Error| asset_error(format!("the XML is damaged: {error}"));
        let mut reader = Reader::from_str(text);
        reader.expand_empty_elements(true);
        let mut counted = 0;
        loop {
            let offset = reader.buffer_position().clamp(counted, text.len());
            document.line += line_at(&text.as_bytes()[counted..], offset - counted) - 1;
            counted = offset;
            match reader.read_event().map_err(damaged)? {
                Event::Start(start) => self.open(loader, Element::new(&start)?, document)?,
                Event::End(_) => {
                    if let Some((name, true)) = document.open.pop() {
                        _ = write!(document.output, "</{name}>");
                    }
                    if document.open.is_empty() {
                        return Ok(());
                    }
                }
                Event::Text(text) => self.text(&text.unescape().map_err(damaged)?, document)?,
                Event::CData(text) => self.text(&String::from_utf8_lossy(&text), document)?,
                Event::Eof if document.open.is_empty() => {
                    return Err(asset_error(format!("this is not a Tiled {}", document.root)));
                }
                Event::Eof => return Err(asset_error("the file is cut short")),
                _ => {}
            }
        }
    }

    fn text(&mut self, text: &str, document: &mut Document<'_>) -> Result<(), Error> {
        match document.open.last() {
            Some((_, true)) => document.output += &escape(text),
            Some((name, false)) if name == "data" || name == "chunk" => {
                self.add_tiles(text, document)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn open(
        &mut self,
        loader: &mut Loader<'_>,
        mut element: Element,
        document: &mut Document<'_>,
    ) -> Result<(), Error> {
        if document.open.len() == MOST_DEPTH {
            return Err(limit_error(format!("it is nested more than {MOST_DEPTH} deep")));
        }
        let name = element.name.clone();
        let mut is_written = match document.open.last() {
            None if name != document.root => {
                let root = document.root;
                return Err(asset_error(format!(
                    "this is not a Tiled {root}: it starts with <{name}>"
                )));
            }
            Some((parent, _)) if parent == "layer" && name == "data" && document.root == "map" => {
                self.layers
                    .last_mut()
                    .map(|layer| layer.start(&element, document.line))
                    .transpose()?;
                false
            }
            Some((_, false)) => {
                self.within_data(&element, document)?;
                false
            }
            // Older versions of Tiled save this for a layer that has no image yet.
            Some((parent, _)) if parent == "imagelayer" && element.get("source") == Some("") => {
                false
            }
            _ => !LEFT_OUT.contains(&name.as_str()),
        };
        if is_written {
            element.check_numbers()?;
            self.adjust(loader, &mut element, document)?;
            // After `<tileset source=".."></tileset>`, `tiled` takes the end tag for the map's, and
            // drops all the layers in silence.
            is_written = !(name == "tileset"
                && document.root != "tileset"
                && element.get("source").is_some());
            element.write(&mut document.output, !is_written);
        }
        document.open.push((name, is_written));
        Ok(())
    }

    fn adjust(
        &mut self,
        loader: &mut Loader<'_>,
        element: &mut Element,
        document: &mut Document<'_>,
    ) -> Result<(), Error> {
        match (element.name.as_str(), document.root) {
            ("map", "map") if document.open.is_empty() => self.start_map(element)?,
            ("layer", "map") => self.start_layer(element, document.line)?,
            ("tileset", _) => self.start_tileset(loader, element, document)?,
            ("tile", _) => _ = element.require("id")?,
            ("frame", _) => _ = element.require("tileid").and(element.require("duration"))?,
            ("property" | "item", _) => element.simplify_property()?,
            ("image", _) => {
                let is_of_tileset = document.open.last().is_some_and(|(name, _)| name == "tileset");
                if is_of_tileset && document.has_sizeless_tiles {
                    return Err(asset_error("the tileset's tiles have no size"));
                }
                load_image(loader, element, document.file)?;
            }
            ("object", root) => {
                if element.get("gid") == Some("0") {
                    element.remove("gid");
                }
                if root == "map" && element.get("gid").is_some() {
                    // `tiled` would make a plain box of it.
                    let gid = element.whole::<u32>("gid")? & GID_BITS;
                    if self.first_gids.first().is_none_or(|&first| gid < first) {
                        return Err(asset_error(format!("no tileset has the tile {gid}")));
                    }
                }
                // Under this name, which Tiled 1.9 uses, `tiled` lets the template's class win.
                if let Some(class) =
                    element.remove("class").filter(|_| element.get("type").is_none())
                {
                    element.set("type", class);
                }
                if let Some(written) = element.get("template") {
                    // This is also what keeps a file from including itself.
                    if root != "map" {
                        return Err(asset_error(format!("a {root} cannot use a template")));
                    }
                    let index = self.add_named(loader, written, "template", document)?;
                    element.set("template", index);
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn add_named(
        &mut self,
        loader: &mut Loader<'_>,
        written: &str,
        root: &'static str,
        document: &Document<'_>,
    ) -> Result<usize, Error> {
        let paths = path::candidates(document.file, written);
        let within = |error: Error| error.within(format!("a {root} of {}", document.file));
        let file = loader.find(&paths).map_err(within)?;
        self.add(loader, file, root)
    }

    fn start_map(&mut self, element: &mut Element) -> Result<(), Error> {
        let orientation = element.require("orientation")?;
        if orientation != "orthogonal" {
            return Err(asset_error(format!("{orientation} maps are not supported"))
                .with_help("only orthogonal maps are"));
        }
        self.is_infinite = element.get("infinite") == Some("1");
        let size = [element.whole("width")?, element.whole("height")?];
        let tile_size = [element.whole("tilewidth")?, element.whole("tileheight")?];
        Grid::new([0, 0], if self.is_infinite { [1, 1] } else { size }, tile_size)?;
        element.set("version", "1");
        Ok(())
    }

    fn start_layer(&mut self, element: &mut Element, line: u32) -> Result<(), Error> {
        let mut layer = LayerData::default();
        if !self.is_infinite {
            layer.blocks.push(self.block(element, (0, 0), line)?);
        }
        element.set("id", self.layers.len());
        self.layers.push(layer);
        Ok(())
    }

    fn block(&mut self, element: &Element, (x, y): (i32, i32), line: u32) -> Result<Block, Error> {
        let size = [element.whole("width")?, element.whole("height")?];
        let grid = Grid::new([x.into(), y.into()], size, [1, 1])?;
        self.tile_count += (grid.width * grid.height) as usize;
        if self.tile_count > MOST_TILES_IN_ALL {
            return Err(limit_error(format!(
                "the layers have more than {MOST_TILES_IN_ALL} tiles"
            )));
        }
        Ok(Block { grid, line, text: String::new() })
    }

    fn within_data(&mut self, element: &Element, document: &Document<'_>) -> Result<(), Error> {
        if !document.is_in_data() {
            return Ok(());
        }
        if element.name == "chunk" {
            if !self.is_infinite {
                return Err(asset_error("a map that is not infinite has a <chunk>"));
            }
            let at = (element.whole("x")?, element.whole("y")?);
            let block = self.block(element, at, document.line)?;
            if let Some(layer) = self.layers.last_mut() {
                layer.blocks.push(block);
            }
        } else if element.name == "tile" {
            // The oldest encoding has an element for each tile. It is read as CSV.
            self.add_tiles(element.get("gid").unwrap_or("0"), document)?;
            self.add_tiles(",", document)?;
        }
        Ok(())
    }

    fn add_tiles(&mut self, text: &str, document: &Document<'_>) -> Result<(), Error> {
        let Some(layer) = self.layers.last_mut().filter(|_| document.is_in_data()) else {
            return Ok(());
        };
        match layer.blocks.last_mut() {
            Some(block) => block.text += text,
            None if text.trim().is_empty() => {}
            None => return Err(asset_error("an infinite map has tiles that are not in a <chunk>")),
        }
        Ok(())
    }

    fn start_tileset(
        &mut self,
        loader: &mut Loader<'_>,
        element: &mut Element,
        document: &mut Document<'_>,
    ) -> Result<(), Error> {
        if document.root != "tileset" {
            let first_gid = element.whole("firstgid")?;
            if document.root == "map" && document.open.len() == 1 {
                if first_gid <= self.first_gids.last().copied().unwrap_or(0) {
                    return Err(element.bad_value("firstgid", "above that of the tileset before"));
                }
                self.first_gids.push(first_gid);
            }
            if let Some(written) = element.get("source") {
                let index = self.add_named(loader, written, "tileset", document)?;
                element.set("source", index);
                element.remove("tilecount");
                return Ok(());
            }
        }
        let size: [u32; 2] = [element.whole("tilewidth")?, element.whole("tileheight")?];
        document.has_sizeless_tiles = size.contains(&0);
        // The image says how many tiles there are, and `tiled` would allocate whatever this claims.
        element.set("tilecount", 0);
        element.set("columns", element.get("columns").unwrap_or("0").to_owned());
        Ok(())
    }
}

impl Document<'_> {
    fn is_in_data(&self) -> bool {
        self.open.iter().find(|(_, is_written)| !is_written).is_some_and(|(name, _)| name == "data")
    }

    /// An error from a file that this one names has its own place already.
    fn place(&self, error: Error) -> Error {
        if error.file().is_some() {
            return error;
        }
        error.in_file(self.file).at_line(self.line)
    }
}

fn load_image(loader: &mut Loader<'_>, element: &mut Element, file: &str) -> Result<(), Error> {
    let Some(written) = element.get("source").filter(|source| !source.is_empty()) else {
        return Err(asset_error("images inside the XML are not supported")
            .with_help("keep the image in a PNG file of its own"));
    };
    let paths = path::candidates(file, written);
    let transparent = element.get("trans").map(|text| text.parse().map(values::color));
    let transparent =
        transparent.transpose().map_err(|()| element.bad_value("trans", "a colour"))?;
    let index = loader
        .find(&paths)
        .and_then(|path| loader.image(path, transparent))
        .map_err(|error| error.within(format!("an image of {file}")))?;
    let (width, height) = loader.library.images[index].size();
    element.set("source", index);
    element.set("width", width);
    element.set("height", height);
    Ok(())
}
