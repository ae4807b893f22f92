//! JCloisterZone's names for things, for writing its files and for reading them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::base::embedded::template;
use crate::model::Stage;

/// In the order of [`Half`](crate::model::Half).
pub const HALVES: [&str; 8] = ["NL", "NR", "EL", "ER", "SL", "SR", "WL", "WR"];
/// The places of features that touch no side.
pub const INNER: [&str; 4] = ["I", "II", "III", "IV"];
/// The name of the ground of a mark that stands on no feature.
pub const TILE: &str = "tile";
/// The groups in which a river's tiles are drawn.
pub const GROUPS: [(&str, Stage); 4] = [
    ("river-spring", Stage::Start),
    ("river-fork", Stage::Second),
    ("river", Stage::Early),
    ("river-lake", Stage::EarlyLast),
];

/// `templates/clients/jcloisterzone.toml`, which explains each key.
pub static TABLE: LazyLock<Dialect> = LazyLock::new(|| {
    template("clients/jcloisterzone.toml")
        .and_then(|text| toml::from_str(text).ok())
        .unwrap_or_default()
});

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dialect {
    pub marks: Vec<Mark>,
    pub renamed: BTreeMap<String, String>,
    pub usual: Vec<String>,
    pub tiles: BTreeMap<String, SharedTiles>,
    pub rules: Vec<ClientRule>,
    pub sets: BTreeMap<String, Switches>,
    pub needs: Vec<Dependency>,
}

impl Dialect {
    /// The bundled set and tile that are the client's tile `id`.
    pub fn bundled_tile(&self, id: &str) -> Option<(&str, &str)> {
        self.tiles.iter().find_map(|(set, tiles)| {
            let name = tiles.prefixes.iter().find_map(|prefix| id.strip_prefix(prefix))?;
            Some((set.as_str(), tiles.ids.get(name)?.as_str()))
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SharedTiles {
    pub prefixes: Vec<String>,
    pub ids: BTreeMap<String, String>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Switches {
    pub implies: Vec<String>,
    pub enforces: Vec<String>,
    pub caveat: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dependency {
    pub element: String,
    pub with: Option<String>,
    pub unless: Option<String>,
    pub expansion: String,
    pub title: String,
    pub reason: String,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mark {
    pub name: String,
    pub attribute: Option<String>,
    pub value: Option<String>,
    pub counts: bool,
    pub on: String,
    pub symbol: String,
    pub set: String,
    pub borrow: bool,
    pub loose: bool,
    /// The tile's one-sided roads end at a lake.
    pub lake: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ClientRule {
    pub mechanic: String,
    pub parameters: BTreeMap<String, serde_json::Value>,
    pub any: Vec<String>,
    pub switches: Switches,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax;

    #[test]
    fn the_table_names_only_what_the_bundled_sets_have() {
        assert_eq!(TABLE.tiles["base"].ids.len(), 24);
        for (set, SharedTiles { ids, .. }) in &TABLE.tiles {
            let tiles = syntax::bundled(set).unwrap().tile.items();
            for id in ids.values() {
                assert!(tiles.iter().any(|tile| tile.id.get() == Some(id)), "{set}/{id}");
            }
        }
        for mark in &TABLE.marks {
            let id = mark.symbol.split(':').next().unwrap();
            let set = syntax::bundled(&mark.set);
            assert!(set.is_none_or(|set| set.symbol_named(id).is_some()), "{id}");
        }
        for rule in &TABLE.rules {
            let known = syntax::mechanic_named(&rule.mechanic).unwrap().parameters;
            for name in rule.parameters.keys().chain(&rule.any) {
                assert!(known.iter().any(|parameter| parameter.key.to_string() == *name), "{name}");
            }
        }
    }
}
