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
    pub base_tiles: BTreeMap<String, String>,
    pub rules: Vec<ClientRule>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mark {
    pub name: String,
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
    pub implies: Option<String>,
    pub enforces: Option<String>,
    pub caveat: Option<String>,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax;

    #[test]
    fn the_table_names_only_what_the_bundled_sets_have() {
        assert_eq!(TABLE.base_tiles.len(), 24);
        let base = syntax::bundled("base").unwrap();
        for id in TABLE.base_tiles.values() {
            assert!(base.tile.items().iter().any(|tile| tile.id.get() == Some(id)), "{id}");
        }
        for mark in &TABLE.marks {
            let symbols = syntax::bundled(&mark.set).unwrap().symbol.items();
            assert!(symbols.iter().any(|s| s.id.get() == Some(&mark.symbol)), "{}", mark.symbol);
        }
        for rule in &TABLE.rules {
            let known = syntax::mechanic_named(&rule.mechanic).unwrap().parameters;
            for name in rule.parameters.keys().chain(&rule.any) {
                assert!(known.iter().any(|parameter| parameter.key.to_string() == *name), "{name}");
            }
        }
    }
}
