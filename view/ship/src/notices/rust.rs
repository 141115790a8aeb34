//! The notices of Rust's standard library, which a toolchain has as a web page.

use super::{Notice, read};
use std::path::Path;

const NAME: &str = "The Rust standard library";

pub(super) fn notices(sysroot: &Path) -> Vec<Notice> {
    let path = sysroot.join("share/doc/rust/COPYRIGHT-library.html");
    let Ok(page) = read(&path) else {
        eprintln!("warning: there is no {}, so the notice of Rust is a short one", path.display());
        let facts = "Licence: MIT OR Apache-2.0\nCopyright: The Rust Project Developers";
        return vec![Notice { name: NAME.into(), texts: vec![facts.into()] }];
    };
    // The page has a heading for each crate in the library, and each licence in a `<pre>`.
    let mut sections = page.split("<h3>");
    let own = Notice { name: NAME.into(), texts: texts(sections.next().unwrap_or_default()) };
    let of_crate = |section: &str| {
        let (heading, rest) = section.split_once("</h3>").unwrap_or(("", section));
        let name = heading.trim_start_matches(|letter: char| !letter.is_ascii_alphanumeric());
        Notice { name: format!("{name}, for the Rust standard library"), texts: texts(rest) }
    };
    [own].into_iter().chain(sections.map(of_crate)).collect()
}

fn texts(html: &str) -> Vec<String> {
    let prose = |html: &str| {
        let text = plain(html);
        text.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
    };
    let mut texts = Vec::new();
    for piece in html.split("</pre>") {
        let (before, licence) = piece.split_once("<pre>").unwrap_or((piece, ""));
        texts.extend([prose(before), plain(licence)]);
    }
    texts.retain(|text| !text.trim().is_empty());
    texts
}

/// Drops the tags, and reads the entities.
fn plain(html: &str) -> String {
    let text: String = html
        .split('<')
        .map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text))
        .collect();
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let entity = piece.split_once(';').and_then(|(name, rest)| Some((letter(name)?, rest)));
        let (letter, rest) = entity.unwrap_or(('&', piece));
        plain.push(letter);
        plain.push_str(rest);
    }
    plain
}

fn letter(entity: &str) -> Option<char> {
    match entity {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        _ => char::from_u32(entity.strip_prefix('#')?.parse().ok()?),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_licence_is_a_text_of_its_own_with_no_markup() {
        let html =
            "\n  <p><b>By:</b> A &#60;a&gt; & B</p>\n\n<pre>one\n\n  &#34;two&#34;</pre></p>";
        assert_eq!(texts(html), ["By: A <a> & B", "one\n\n  \"two\""]);
    }
}
