//! A feature pays at another rate, perhaps only if it holds a symbol or is small.

use super::feature_points::{CITY, PENNANT, PENNANT_AT_END, TILE, TILE_AT_END, Tariff};
use super::given::Given;
use super::{Built, Kind, Mechanic, Parameter, Pay, Working};
use crate::game::{Appraisal, Board, Hooks, Rates};
use crate::model::{Options, Phase, SymbolId};

pub static MECHANIC: Mechanic = Mechanic {
    name: "changed-rate",
    summary: "A feature pays at another rate. Several copies of the symbol count as one.",
    phase: Phase::Scoring,
    parameters: &[
        Parameter::optional("symbol", Kind::Symbol, "Only features that hold this symbol."),
        Parameter::optional("features", Kind::Features, "Only these kinds of feature."),
        Parameter::optional(
            "up_to_tiles",
            Kind::Number { min: 1, max: 1000 },
            "Only features of at most this many tiles.",
        ),
        Parameter::optional(
            "option",
            Kind::Choice(&["small_city", "farms"]),
            "Only in games in which this option is \"first-edition\".",
        ),
        TILE,
        PENNANT,
        TILE_AT_END,
        PENNANT_AT_END,
        CITY,
    ],
    build,
};

struct ChangedRate {
    tariff: Tariff,
    symbol: Option<SymbolId>,
    up_to_tiles: Option<u32>,
    needs: Options,
}

fn build(given: &Given) -> Built {
    let symbol = given.symbol().ok();
    Ok(Box::new(ChangedRate {
        tariff: Tariff::read(given, given.features_with(symbol.as_slice())?)?,
        symbol,
        up_to_tiles: given.number("up_to_tiles").ok().map(i32::unsigned_abs),
        needs: Options {
            first_edition_farms: given.is("option", "farms"),
            first_edition_small_city: given.is("option", "small_city"),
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
