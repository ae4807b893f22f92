//! A set together with everything that it requires.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::words::worded;
use super::{Example, FeatureKind, KindInfo, Options, Pattern, PrintSettings, Rule, Tile};
use crate::base::code::Code;
use crate::base::diagnostic::Span;

macro_rules! index_into_tile_set {
    ($id:ident, $list:ident, $item:ty) => {
        #[doc = concat!("An index into [`TileSet::", stringify!($list), "`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(pub usize);

        impl std::ops::Index<$id> for TileSet {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.0]
            }
        }
    };
}

index_into_tile_set!(SetId, sets, SetInfo);
index_into_tile_set!(TileId, tiles, Tile);
index_into_tile_set!(SymbolId, symbols, Symbol);
index_into_tile_set!(FigureId, figures, Figure);
index_into_tile_set!(RuleId, rules, Rule);
index_into_tile_set!(DieId, dice, Die);

/// It cannot be cloned, and `resolve` hands it over in an `Arc`, so nothing can change it after.
#[derive(Debug)]
#[cfg_attr(test, derive(Clone))]
pub struct TileSet {
    /// The set that the user named.
    pub main: SetId,
    /// `base` first, then every set that is required, included or borrowed from, and `main`.
    pub sets: Vec<SetInfo>,
    /// The kinds of feature: those that are built in, then the terrains, then the places.
    pub kinds: Vec<KindInfo>,
    pub tiles: Vec<Tile>,
    pub symbols: Vec<Symbol>,
    /// The plain meeple, which `base` defines, comes first.
    pub figures: Vec<Figure>,
    pub dice: Vec<Die>,
    /// The rules in force: those of `base` and of every set that is `in_play`.
    pub rules: Vec<Rule>,
    /// The tiles to render, print and export: the main set's, then those that it includes.
    pub own_tiles: Vec<TileId>,
    /// Each tile's count as it stood before the main set's `[[include]]`s changed any.
    pub counts_before_includes: Vec<u32>,
    /// The main set's examples.
    pub examples: Vec<Example>,
    pub options: Options,
    pub print: PrintSettings,
    /// `[labels]`: the author's translations of fixed words, by label key.
    pub labels: BTreeMap<String, (String, Span)>,
    /// `[templates]`: the author's replacements for page templates, by template name.
    pub templates: BTreeMap<String, Asset>,
    /// `[font]`: the author's font files, by `regular`, `bold` and `italic`.
    pub fonts: BTreeMap<String, Asset>,
    pub backs: BackPictures,
    /// `theme` in `[set]`: a bundled theme's file or the author's own.
    pub theme: Option<Asset>,
}

impl std::ops::Index<FeatureKind> for TileSet {
    type Output = KindInfo;

    fn index(&self, kind: FeatureKind) -> &KindInfo {
        &self.kinds[kind.row()]
    }
}

impl TileSet {
    pub fn feature_kinds(&self) -> impl Iterator<Item = FeatureKind> + Clone {
        self.kinds.iter().map(|info| info.kind)
    }

    /// The kinds that a side can show: the built-in ones, then the terrains.
    pub fn edges(&self) -> impl Iterator<Item = FeatureKind> + Clone {
        let declared = self.feature_kinds().skip(FeatureKind::BUILT_IN.len());
        FeatureKind::BUILT_IN_EDGES.into_iter().chain(declared.filter(|kind| kind.letter() != '\0'))
    }

    /// A kind's id, by which messages call it.
    pub fn word(&self, kind: FeatureKind) -> &str {
        &self[kind].id
    }

    pub fn info(&self) -> &SetInfo {
        &self[self.main]
    }

    /// The set's own tiles, and after them, if `with_required`, the rest of its game's.
    pub fn chosen_tiles(&self, with_required: bool) -> Vec<TileId> {
        let mut tiles = self.own_tiles.clone();
        if with_required {
            tiles.extend((0..self.tiles.len()).map(TileId).filter(|&id| {
                self[id].count > 0 && self[self[id].set].in_play && !self.own_tiles.contains(&id)
            }));
        }
        tiles
    }

    /// The game without the main set and what it includes, or `None` for the base game itself. A
    /// set that only gathers others gives the base game. Every id keeps its meaning.
    pub fn without_main(&self) -> Option<Self> {
        if self.main == SetId(0) {
            return None;
        }
        let only_gathers =
            self.own_tiles.is_empty() && self.rules.iter().all(|r| r.set != self.main);
        let is_included = |id: SetId| self.own_tiles.iter().any(|&tile| self[tile].set == id);
        let (mut sets, mut tiles, mut rules) =
            (self.sets.clone(), self.tiles.clone(), self.rules.clone());
        for (index, info) in sets.iter_mut().enumerate().skip(1) {
            info.in_play &=
                !(only_gathers || SetId(index) == self.main || is_included(SetId(index)));
        }
        for (tile, &count) in tiles.iter_mut().zip(&self.counts_before_includes) {
            tile.count = if sets[tile.set.0].in_play { count } else { 0 };
        }
        for rule in rules.iter_mut().filter(|rule| !sets[rule.set.0].in_play) {
            (rule.mechanic, rule.sentence) = (None, None);
        }
        Some(self.variant(sets, tiles, rules))
    }

    /// The same game with one rule changed. Every id keeps its meaning.
    pub fn with_rule(&self, id: RuleId, rule: Rule) -> Self {
        let mut rules = self.rules.clone();
        rules[id.0] = rule;
        self.variant(self.sets.clone(), self.tiles.clone(), rules)
    }

    /// A set to play, with nothing to print.
    fn variant(&self, sets: Vec<SetInfo>, tiles: Vec<Tile>, rules: Vec<Rule>) -> Self {
        Self {
            sets,
            tiles,
            rules,
            kinds: self.kinds.clone(),
            dice: self.dice.clone(),
            symbols: self.symbols.clone(),
            figures: self.figures.clone(),
            own_tiles: self.own_tiles.clone(),
            counts_before_includes: self.counts_before_includes.clone(),
            examples: Vec::new(),
            print: PrintSettings::default(),
            labels: self.labels.clone(),
            templates: BTreeMap::new(),
            fonts: BTreeMap::new(),
            backs: BackPictures::default(),
            theme: None,
            ..*self
        }
    }

    /// Once for each time that it is laid.
    pub fn tiles_in_examples(&self) -> impl Iterator<Item = TileId> {
        self.examples.iter().flat_map(|example| {
            let start = example.start.iter().map(|(placement, _)| placement.tile);
            let refused = example.refused.iter().map(|refused| refused.turn.placement.tile);
            start.chain(example.turns.iter().map(|(turn, _)| turn.placement.tile)).chain(refused)
        })
    }

    /// The name by which the main set refers to a tile: `gate`, or `base/cloister`.
    pub fn tile_name(&self, id: TileId) -> String {
        let tile = &self[id];
        if tile.set == self.main {
            tile.id.clone()
        } else {
            format!("{}/{}", self[tile.set].id, tile.id)
        }
    }

    /// `meeting` for a rule of the main set, and `base/city` for another's.
    pub fn rule_name(&self, id: RuleId) -> String {
        let rule = &self[id];
        if rule.set == self.main {
            rule.id.clone()
        } else {
            format!("{}/{}", self[rule.set].id, rule.id)
        }
    }

    /// A name for a tile's files that no other tile shares: `gate`, or `base+cloister`.
    pub fn tile_file_stem(&self, id: TileId) -> String {
        self.tile_name(id).replace('/', "+")
    }
}

/// The `[set]` table of one file.
#[derive(Clone, Debug)]
pub struct SetInfo {
    pub id: String,
    pub name: String,
    pub version: Option<u32>,
    pub authors: Vec<String>,
    /// A few sentences of Markdown on what the set adds.
    pub summary: String,
    /// Markdown: whose ideas these are.
    pub credits: String,
    /// Terms of use, printed on every kit.
    pub notice: String,
    /// One to three letters, printed small on each tile. Empty for none.
    pub mark: String,
    /// The kinds of scenery that are not drawn while this is the main set.
    pub no_scenery: Vec<super::Scenery>,
    /// A BCP 47 tag, for PDF and HTML.
    pub language: String,
    pub requires: Vec<SetId>,
    /// False for a set that only lends a symbol's picture.
    pub in_play: bool,
    pub is_bundled: bool,
    /// The codes of the warnings that the author accepts.
    pub allow: Vec<Code>,
    /// The set's `id` line.
    pub span: Span,
}

impl SetInfo {
    /// Its name and version, as in `The Wells v3`, which reads the same in every language.
    pub fn versioned_name(&self) -> String {
        self.with_version(&self.name)
    }

    /// The same, after other words.
    pub fn with_version(&self, words: &str) -> String {
        self.version.map_or_else(|| words.to_owned(), |version| format!("{words} v{version}"))
    }
}

/// `[backs]`: the author's own pictures for the backs of tiles and cards.
#[derive(Clone, Debug, Default)]
pub struct BackPictures {
    pub tile: Option<Asset>,
    pub start: Option<Asset>,
    pub card: Option<Asset>,
    /// How far they reach past the cut, in millimetres.
    pub bleed_mm: Option<f64>,
}

/// A file that a set names, already read.
#[derive(Clone)]
pub struct Asset {
    /// The path as written.
    pub name: String,
    pub bytes: Arc<[u8]>,
    /// The folder of the set that names it. `None` for a bundled set.
    pub folder: Option<PathBuf>,
    /// Where the set names it.
    pub span: Span,
}

impl Asset {
    /// Where it was read from, unless it is bundled.
    pub fn path(&self) -> Option<PathBuf> {
        Some(path_from(self.folder.as_deref()?, &self.name))
    }
}

/// A path as a set writes it, which means the same on every system.
pub fn path_from(folder: &Path, written: &str) -> PathBuf {
    folder.join(written.replace('\\', "/"))
}

impl std::fmt::Debug for Asset {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} ({} bytes)", self.name, self.bytes.len())
    }
}

worded! {
    /// Where a symbol is drawn: `spot` in TOML.
    #[derive(Default)]
    pub enum Spot {
        /// Wherever its feature has most room.
        #[default]
        Open = "open",
        /// On the hedge between two fields, which then never become a city's tip.
        Hedge = "hedge",
        /// As a lake at which the tile's one-sided roads end. The picture appears only in text.
        Lake = "lake",
        /// In the middle of the tile, whatever lies there.
        Centre = "centre",
    }
}

#[derive(Clone, Debug)]
pub struct Symbol {
    pub id: String,
    pub set: SetId,
    pub name: String,
    /// `on` in TOML: the kinds of feature that it may stand on.
    pub on_features: Vec<FeatureKind>,
    /// `on = "tile"`.
    pub on_tile: bool,
    /// SVG, PNG or JPEG. Without one, the symbol gets a lettered roundel.
    pub picture: Option<Asset>,
    /// Its width on a 45 mm tile, in millimetres: `size` in TOML, 7.5 by default.
    pub size_mm: f64,
    pub spot: Spot,
    /// `scenery = true`: it is meant to have no rule.
    pub scenery: bool,
    /// Markdown for its card.
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub id: String,
    pub set: SetId,
    pub name: String,
    /// How many each player has, or how many there are in all when it is `neutral`.
    pub count: u32,
    /// `neutral = true`: it belongs to no player.
    pub neutral: bool,
    /// `token = true`: it lies flat, and is printed as a counter rather than folded to stand.
    pub token: bool,
    /// Whether it claims features and counts in majorities.
    pub follower: bool,
    /// The squares that it watches. When they are full it is completed, and goes home.
    pub area: Option<Pattern>,
    /// SVG, PNG or JPEG. An SVG's `currentColor` takes the player's colour. Without a picture
    /// it looks like a meeple.
    pub picture: Option<Asset>,
    /// Its height beside a 45 mm tile, in millimetres: `size` in TOML, 16 by default.
    pub size_mm: f64,
    /// Markdown for its card.
    pub text: String,
    pub span: Span,
}

/// A `[[die]]` or a `[[bag]]`.
#[derive(Clone, Debug)]
pub struct Die {
    pub id: String,
    pub set: SetId,
    pub name: String,
    /// Each is as likely as the next.
    pub faces: Vec<i32>,
    /// What is drawn from a bag stays out until the bag is empty.
    pub is_bag: bool,
}
