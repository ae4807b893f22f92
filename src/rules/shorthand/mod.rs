//! The mechanics that are short ways to write sentences of the rule language.

#[cfg(test)]
mod tests;

use super::Built;
use super::feature_points::Tariff;
use super::given::Given;
use super::spoken::Spoken;
use crate::base::diagnostic::Fault;
use crate::game::Role;
use crate::model::{
    Amount, Area, Bound, Effect, FeatureKind, Measure, Mechanic, Moment, Options, Param, Pattern,
    Put, Selector, Sentence, Size, SymbolId, Test, Thing, Who, Within,
};

/// When a feature is complete, and at the end.
const SCORINGS: [Moment; 2] = [Moment::Completed, Moment::Unfinished];

fn spoken(given: &Given, sentences: impl IntoIterator<Item = Sentence>) -> Spoken {
    Spoken::new(given.id, sentences.into_iter().collect())
}

fn kinds(kinds: &[FeatureKind], within: Within) -> Selector {
    Selector::of(kinds.iter().copied().map(Thing::Kind), within)
}

fn symbols(symbols: &[SymbolId], within: Within) -> Selector {
    Selector::of(symbols.iter().copied().map(Thing::Symbol), within)
}

fn tile_with(symbol: SymbolId) -> Option<Selector> {
    Some(
        Selector::of([Thing::Tile], Within::Event).with(Test::some(symbols(&[symbol], Within::It))),
    )
}

fn for_features(when: Moment, on: &Selector, effect: Effect) -> Sentence {
    Sentence::new(Some(when), Some(on.clone()), Who::Owner, vec![effect])
}

/// Ends the turn's figure step, unless `then_place` is true.
fn bar(given: &Given) -> Option<Effect> {
    let every_figure = Selector::of([Thing::AnyFigure], Within::Board);
    (!given.flag(Param::ThenPlace)).then_some(Effect::ForbidFigures(every_figure))
}

pub fn changed_rate(given: &Given) -> Built {
    let symbol = given.symbol().ok();
    let features = given.features_with(symbol.as_slice())?;
    let mut on = kinds(&features, Within::Event);
    on.clauses.extend(symbol.map(|symbol| Test::some(symbols(&[symbol], Within::Counting))));
    on.clauses.extend(given.number(Param::UpToTiles).map(|most| Test {
        bound: Bound::AtMost(most.unsigned_abs()),
        selector: Selector::of([Thing::Tile], Within::It),
    }));
    let mut rule = spoken(given, Tariff::read(given, features)?.sentences(&on));
    rule.needs = Options {
        first_edition_farms: given.is(Param::Option, "farms"),
        first_edition_small_city: given.is(Param::Option, "small_city"),
    };
    Ok(Box::new(rule))
}

pub fn symbol_points(given: &Given) -> Built {
    let symbol = given.symbol()?;
    let features = given.features_with(&[symbol])?;
    let points = [Param::Points, Param::PointsAtEnd].map(|key| given.number(key).ok());
    if points == [None, None] {
        return Err(Fault::new("this rule pays nothing", "Add `points`, `points_at_end` or both."));
    }
    given.needs_completion(Param::Points, &features)?;
    let sentences = SCORINGS.into_iter().zip(points).filter_map(|(when, points)| {
        let amount = Amount::each(points?, Some(symbols(&[symbol], Within::Counting)));
        Some(for_features(when, &kinds(&features, Within::Event), Effect::Score(amount)))
    });
    Ok(Box::new(spoken(given, sentences)))
}

pub fn variety_bonus(given: &Given) -> Built {
    let counted = given.symbols()?;
    let bonus = [Param::Bonus, Param::BonusAtEnd].map(|key| given.numbers(key));
    if bonus.iter().all(Vec::is_empty) {
        return Err(Fault::new("this rule pays nothing", "Add `bonus`, `bonus_at_end` or both."));
    }
    if let Some(list) = bonus.iter().find(|list| ![0, counted.len()].contains(&list.len())) {
        return Err(Fault::new(
            format!(
                "a bonus lists {} numbers, but there are {} symbols",
                list.len(),
                counted.len()
            ),
            "Give the points for 1 kind, 2 kinds and so on up to all, such as [0, 5, 10].",
        ));
    }
    let features = given.features_with(&counted)?;
    given.needs_completion(Param::Bonus, &features)?;
    let lists = SCORINGS.into_iter().zip(bonus).filter(|(_, list)| !list.is_empty());
    let sentences = lists.map(|(when, list)| {
        let per = Some((Measure::Kinds, symbols(&counted, Within::Counting)));
        let amount = Amount { size: Size::ByCount(list), per, at_most: None };
        for_features(when, &kinds(&features, Within::Event), Effect::Score(amount))
    });
    Ok(Box::new(spoken(given, sentences)))
}

pub fn removal(given: &Given) -> Built {
    let symbol = given.symbol()?;
    let (features, reach) = if given.is(Param::Reach, "tile") {
        (given.features_or(&super::claimable(given.set))?, Within::It)
    } else {
        (given.features_with(&[symbol])?, Within::Any(symbols(&[symbol], Within::It).into()))
    };
    let figures = Selector::of([Thing::Follower], Within::Any(kinds(&features, reach).into()));
    let effects = [Effect::Home { figures, all: false }].into_iter().chain(bar(given)).collect();
    let sentence = Sentence::new(Some(Moment::Laid), tile_with(symbol), Who::Player, effects);
    Ok(Box::new(spoken(given, [Sentence { may: true, ..sentence }])))
}

pub fn meeting_bonus(given: &Given) -> Built {
    let counted = given.symbols()?;
    let joinable = [FeatureKind::CITY, FeatureKind::ROAD];
    let features = given.features_or(&joinable)?;
    if !features.iter().all(|kind| joinable.contains(kind)) {
        let help = "Leave only \"city\" and \"road\" in `features`.";
        return Err(Fault::new("symbols meet only in cities and on roads", help));
    }
    let on = kinds(&given.able_to_hold(&counted, features)?, Within::Event);
    let per = Some((Measure::NewKinds, symbols(&counted, Within::It)));
    let amount = Amount { size: Size::Each(given.number(Param::Points)?), per, at_most: None };
    Ok(Box::new(spoken(given, [for_features(Moment::Laid, &on, Effect::Score(amount))])))
}

pub fn placement_points(given: &Given) -> Built {
    let symbol = given.symbol()?;
    let around =
        Selector::of([Thing::Tile], Within::Area(Area::Drawn("around".into(), Pattern::around())));
    let terms = [(Param::Points, symbols(&[symbol], Within::It)), (Param::Neighbour, around)];
    let score = |(key, per)| Some(Effect::Score(Amount::each(given.number(key).ok()?, Some(per))));
    let effects: Vec<Effect> = terms.into_iter().filter_map(score).collect();
    if effects.is_empty() {
        return Err(Fault::new("this rule pays nothing", "Add `points`, `neighbour` or both."));
    }
    let sentence = Sentence::new(Some(Moment::Laid), tile_with(symbol), Who::Player, effects);
    Ok(Box::new(spoken(given, [sentence])))
}

pub fn strength(given: &Given) -> Built {
    let figure = Selector::of([Thing::Figure(given.player_figure()?)], Within::Event);
    let strength = Effect::Strength(Amount::each(given.number(Param::Strength)?, None));
    let allowed = given.features_or(&[])?;
    let ban = (!allowed.is_empty()).then(|| {
        let except = allowed.into_iter().map(Thing::Kind).collect();
        let on = Selector { except, ..Selector::of([Thing::AnyFeature], Within::Event) };
        Sentence::new(
            Some(Moment::Figure),
            Some(on),
            Who::Player,
            vec![Effect::ForbidFigures(figure.clone())],
        )
    });
    let counts = Sentence::new(None, Some(figure), Who::Owner, vec![strength]);
    Ok(Box::new(spoken(given, [counts].into_iter().chain(ban))))
}

pub fn area_figure(given: &Given) -> Built {
    let size = given.number(Param::Size)?;
    if size % 2 == 0 && given.has(Param::Features) {
        let message = "a figure with an even `size` stands on a corner, not on a feature";
        return Err(Fault::new(message, "Take `features` out, or make `size` odd."));
    }
    let id = given.player_figure()?;
    let figure = Selector::of([Thing::Figure(id)], Within::Event);
    let onto = match size % 2 {
        0 => Selector::of([Thing::Corner], Within::It),
        _ => kinds(&given.features_or(&[FeatureKind::FIELD])?, Within::It),
    };
    let put =
        Put { figures: figure.clone(), is_move: false, onto, otherwise_home: false, pile: None };
    let placing = Sentence::new(Some(Moment::Figure), None, Who::Player, vec![Effect::Put(put)]);
    let mut sentences = vec![Sentence { may: true, ..placing }];
    for (when, key) in SCORINGS.into_iter().zip([Param::Tile, Param::TileAtEnd]) {
        let tiles = Selector::of([Thing::Tile], Within::Area(Area::Own));
        sentences.push(for_features(
            when,
            &figure,
            Effect::Score(Amount::each(given.number(key)?, Some(tiles))),
        ));
    }
    let mut rule = spoken(given, sentences);
    rule.role = Some((id, Role::Surveyor(Pattern::block(size))));
    Ok(Box::new(rule))
}

pub fn landing(given: &Given) -> Built {
    let figure = given.neutral_figure(Param::Figure, &[Mechanic::Landing, Mechanic::Roaming])?;
    let figures = Selector::of([Thing::Figure(figure)], Within::Board);
    let put = Effect::Put(Put {
        figures,
        is_move: false,
        onto: Selector::it(),
        otherwise_home: false,
        pile: None,
    });
    let on = tile_with(given.symbol()?);
    let mut rule = spoken(
        given,
        [
            Sentence::new(
                Some(Moment::Laid),
                on.clone(),
                Who::Player,
                [put.clone()].into_iter().chain(bar(given)).collect(),
            ),
            Sentence::new(Some(Moment::SetUp), on, Who::Player, vec![put]),
        ],
    );
    rule.moves_the_first = true;
    Ok(Box::new(rule))
}

pub fn shield(given: &Given) -> Built {
    let reach = if given.is(Param::Reach, "feature") {
        Within::Counting
    } else {
        Within::Area(Area::Tiles)
    };
    let figures = Selector::of([Thing::Follower], Within::Event)
        .with(Test::some(symbols(&[given.symbol()?], reach)));
    let effects = vec![Effect::Protect { figures, from_rules: false }];
    Ok(Box::new(spoken(given, [Sentence::new(None, None, Who::Owner, effects)])))
}
