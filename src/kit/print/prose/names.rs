//! How text names a picture.

use std::ops::Range;

use super::literal::ICON_FENCE;
use super::{Icon, Illustration};
use crate::kit::print::diagram::Diagram;
use crate::model::{FigureId, SymbolId, TileId, TileSet};
use crate::scene::Colour;

/// Each `:name:` in `text`, with where it stands. Unless a name is `known`, it must look
/// meant as one, as those in 10:30:00 and a:b:c do not.
pub fn icon_names(text: &str, known: impl Fn(&str) -> bool) -> Vec<(Range<usize>, &str)> {
    let mut names = Vec::new();
    let mut from = 0;
    while let Some(open) = text[from..].find(':').map(|at| from + at) {
        let rest = &text[open + 1..];
        // An id may hold almost anything but a colon.
        let Some((name, _)) = rest.split_once(':') else { break };
        let after_word = text[..open].chars().next_back().is_some_and(char::is_alphanumeric);
        from = open + 1;
        let looks_meant = !after_word
            && name.contains(char::is_alphabetic)
            && name.chars().all(|c| c.is_alphanumeric() || "-_#".contains(c));
        if looks_meant || known(name) {
            from += name.len() + 1;
            names.push((open..from, name));
        }
    }
    names
}

impl Icon {
    /// `pennant`, a symbol, or a figure with or without a colour, as in `meeple#2060c0`. The set
    /// that was read last has the first claim to a name.
    pub fn named(set: &TileSet, name: &str) -> Option<Self> {
        (Self::symbol(set, name).or_else(|| Self::figure(set, name)))
            .or((name == "pennant").then_some(Self::Pennant))
    }

    fn symbol(set: &TileSet, id: &str) -> Option<Self> {
        set.symbols.iter().rposition(|symbol| symbol.id == id).map(SymbolId).map(Self::Symbol)
    }

    fn figure(set: &TileSet, name: &str) -> Option<Self> {
        let find = |id: &str| set.figures.iter().rposition(|figure| figure.id == id).map(FigureId);
        find(name).map(|figure| Self::Figure(figure, None)).or_else(|| {
            let (id, colour) = name.split_at(name.rfind('#')?);
            Some(Self::Figure(find(id)?, Some(Colour::parse(colour)?)))
        })
    }

    /// Markdown that shows this very picture in a line, whatever its id. It survives `escape`.
    pub fn markdown(self) -> String {
        let code = match self {
            Self::Pennant => "p".to_owned(),
            Self::Cross => "c".to_owned(),
            Self::Symbol(symbol) => format!("s{}", symbol.0),
            Self::Figure(figure, None) => format!("f{}", figure.0),
            Self::Figure(figure, Some(colour)) => format!("f{}x{}", figure.0, &colour.hex()[1..]),
        };
        format!("{ICON_FENCE}{code}{ICON_FENCE}")
    }

    /// Reads what `markdown` puts between its fences.
    pub(super) fn with_code(set: &TileSet, code: &str) -> Option<Self> {
        let (kind, rest) = code.split_at_checked(1)?;
        let (number, colour) = rest.split_once('x').unwrap_or((rest, ""));
        let below = |count: usize| number.parse().ok().filter(|&index: &usize| index < count);
        match kind {
            "p" => Some(Self::Pennant),
            "c" => Some(Self::Cross),
            "s" => Some(Self::Symbol(SymbolId(below(set.symbols.len())?))),
            "f" => {
                let figure = FigureId(below(set.figures.len())?);
                Some(Self::Figure(figure, Colour::parse(&format!("#{colour}"))))
            }
            _ => None,
        }
    }
}

impl Illustration {
    /// From the address in `![](tile:gate)`.
    pub fn named(set: &TileSet, address: &str) -> Option<Self> {
        match address.split_once(':').unwrap_or((address, "")) {
            ("tiles", "") => Some(Self::Distribution),
            ("key", "") => Some(Self::Key),
            ("banner", "") => Some(Self::Banner),
            ("symbol", name) => Icon::named(set, name).map(Self::Icon),
            ("figure", name) => {
                Icon::figure(set, name).or_else(|| Icon::named(set, name)).map(Self::Icon)
            }
            ("area", rows) => Diagram::parse(rows).map(Self::Area),
            ("example", id) => set.examples.iter().position(|e| e.id == id).map(Self::Example),
            ("tile", name) => {
                let (owner, name) = name.split_once('/').unwrap_or((&set.info().id, name));
                let index =
                    set.tiles.iter().position(|tile| tile.id == name && set[tile.set].id == owner);
                index.map(|index| Self::Tile(TileId(index)))
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_between_colons_is_an_icon() {
        let found = icon_names(
            "At 10:30:00 a:b:c :queen::král:, note: this: |:---:| (:big#ff0000:) 2:inn:",
            |name| name == "inn",
        );
        let names: Vec<&str> = found.iter().map(|icon| icon.1).collect();
        assert_eq!(names, ["queen", "král", "big#ff0000", "inn"]);
    }
}
