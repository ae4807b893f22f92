//! A feature pays at another rate, perhaps only if it holds a symbol or is small.

use super::feature_points::Tariff;
use super::given::Given;
use super::{Built, Pay, Working};
use crate::game::{Appraisal, Board, Hooks, Rates};
use crate::model::{Options, Param, SymbolId};

struct ChangedRate {
    tariff: Tariff,
    symbol: Option<SymbolId>,
    up_to_tiles: Option<u32>,
    needs: Options,
}

pub(super) fn build(given: &Given) -> Built {
    let symbol = given.symbol().ok();
    Ok(Box::new(ChangedRate {
        tariff: Tariff::read(given, given.features_with(symbol.as_slice())?)?,
        symbol,
        up_to_tiles: given.number(Param::UpToTiles).ok().map(i32::unsigned_abs),
        needs: Options {
            first_edition_farms: given.is(Param::Option, "farms"),
            first_edition_small_city: given.is(Param::Option, "small_city"),
        },
    }))
}

impl Hooks for ChangedRate {
    fn applies(&self, options: Options) -> bool {
        (options.first_edition_farms || !self.needs.first_edition_farms)
            && (options.first_edition_small_city || !self.needs.first_edition_small_city)
    }

    fn changed_rates(&self, board: &Board, feature: Appraisal) -> Option<Rates> {
        self.tariff.rates(feature.kind, feature.complete).filter(|_| {
            self.symbol.is_none_or(|symbol| board.symbol_count(feature.id, symbol) > 0)
                && self.up_to_tiles.is_none_or(|most| board.tile_count(feature.id) <= most)
        })
    }
}

impl Working for ChangedRate {
    fn pays(&self) -> [Vec<Pay>; 2] {
        self.tariff.table_cells()
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::*;

    #[test]
    fn several_copies_of_a_symbol_count_as_one() {
        let turns = "R inn-road 1,0 road:E; B inn-road 2,0; R junction 3,0";
        assert_eq!(Trial::of("inns-and-cathedrals").scores("junction 0,0", turns), [8, 0]);
    }

    #[test]
    fn a_borrowed_symbol_counts_only_with_its_set() {
        let start = "junction 0,0; inn-bridge 1,0";
        let score = |requires| Trial::of(requires).scores(start, "R junction 2,0 road:W");
        assert_eq!(score("river-2"), [3, 0]);
        assert_eq!(score("river-2 inns-and-cathedrals"), [6, 0]);
    }

    #[test]
    fn changes_add_up_and_stop_at_nothing() {
        let rule = r#"mechanic = "changed-rate", features = ["road"], tile = 3, tile_at_end = 0"#;
        let trial = Trial::with_rule("inns-and-cathedrals", rule).with_final_scoring();
        assert_eq!(trial.scores("junction 0,0; inn-road 1,0", "R junction 2,0 road:W"), [12, 0]);
        assert_eq!(trial.scores("junction 0,0", "R inn-road 1,0 road:W"), [0, 0]);
    }

    #[test]
    fn a_rate_that_could_never_apply_is_refused() {
        assert_unworkable(
            r#"mechanic = "changed-rate", features = ["road"], pennant = 2"#,
            "`pennant` does nothing",
        );
        assert_unworkable(r#"mechanic = "changed-rate", features = ["road"]"#, "gives no rate");
        assert_unworkable(
            r#"mechanic = "changed-rate", symbol = "crown", features = ["road"], tile = 2"#,
            "never stands",
        );
    }
}
