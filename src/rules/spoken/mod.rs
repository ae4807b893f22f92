//! Plays rules that are sentences of the rule language.

mod amounts;
mod areas;
mod decisions;
mod effects;
mod finding;
mod gathering;
mod occasions;

pub use finding::unit_of;

use super::given::Given;
use super::{Built, Working};
use crate::base::diagnostic::Fault;
use crate::game::{
    Appraisal, FeatureId, Game, Hooks, Part, Piece, Play, Players, Rates, Role, Step, Sum,
};
use crate::model::{
    Claim, Effect, Factor, FigureId, Moment, Options, RuleId, Selector, Sentence, Thing, Within,
};
use finding::{Item, View};

/// A rule of one or more sentences.
pub struct Spoken {
    rule: RuleId,
    sentences: Vec<Said>,
    /// The first-edition options that a game must have.
    pub needs: Options,
    pub role: Option<(FigureId, Role)>,
    /// Its neutral figure moves once one is on the board, however many there are.
    pub moves_the_first: bool,
}

/// A sentence, with what is worked out from it once.
struct Said {
    sentence: Sentence,
    /// The steps at which it acts or is asked, each with the moment that it then is.
    steps: Vec<(Step, Option<Moment>)>,
    /// Whether it does nothing but pay all its addressees the same.
    is_shared: bool,
}

pub(super) fn build(given: &Given) -> Built {
    let rule = &given.set[given.id];
    Ok(Box::new(Spoken::new(given.id, Vec::from_iter(rule.sentence.clone()))))
}

fn steps(sentence: &Sentence) -> Vec<(Step, Option<Moment>)> {
    let has = |wanted: fn(&Effect) -> bool| sentence.effects.iter().any(wanted);
    let asked = |step| vec![(step, sentence.when)];
    let moves_figures = has(|effect| matches!(effect, Effect::Put(_) | Effect::Home { .. }));
    let completed =
        (if moves_figures { Step::Scored } else { Step::Scoring }, Some(Moment::Completed));
    let is_about_figures =
        sentence.on.as_ref().is_some_and(|on| on.things.iter().all(Thing::is_figure));
    // What is paid for a field apart from its farm comes after the farm.
    let unfinished =
        (if is_about_figures { Step::Unfinished } else { Step::GameEnd }, Some(Moment::Unfinished));
    match sentence.when {
        _ if sentence.is_part_of_a_sum() => asked(Step::Worth),
        None if has(|effect| matches!(effect, Effect::Protect { .. })) => asked(Step::Shield),
        None if has(|effect| matches!(effect, Effect::Hand(_) | Effect::Hold(_))) => {
            vec![(Step::Laid, Some(Moment::Laid))]
        }
        None => asked(Step::Majority),
        Some(_) if has(|effect| *effect == Effect::ForbidTile) => asked(Step::TileBan),
        Some(Moment::Figure) if has(|effect| matches!(effect, Effect::ForbidFigures(_))) => {
            asked(Step::FigureBan)
        }
        Some(Moment::SetUp) => asked(Step::SetUp),
        Some(Moment::TurnStart) => asked(Step::TurnStart),
        Some(Moment::Laid | Moment::Extended) => asked(Step::Laid),
        Some(Moment::Figure) => asked(Step::Figure),
        Some(Moment::AfterFigure) => asked(Step::AfterFigure),
        Some(Moment::Completed) => vec![completed],
        Some(Moment::Unfinished) => vec![unfinished],
        Some(Moment::Scored) => vec![completed, unfinished],
        Some(Moment::TurnEnd) => asked(Step::TurnEnd),
        Some(Moment::GameEnd) => asked(Step::GameEnd),
    }
}

impl Said {
    fn applies(&self, view: View) -> bool {
        self.sentence.conditions.iter().all(|condition| view.meets(condition))
    }

    /// The view from a thing, if the sentence is about it and its conditions hold.
    fn about<'g>(&self, view: View<'g>, item: Item) -> Option<View<'g>> {
        let is_its = self.sentence.on.as_ref().is_none_or(|on| view.accepts(on, item));
        Some(view.about(item)).filter(|&view| is_its && self.applies(view))
    }
}

impl Spoken {
    pub fn new(rule: RuleId, sentences: Vec<Sentence>) -> Self {
        let said = |sentence: Sentence| Said {
            steps: steps(&sentence),
            is_shared: sentence.effects.iter().all(|effect| matches!(effect, Effect::Score(_)))
                && !sentence.is_personal()
                && !sentence.may,
            sentence,
        };
        let sentences = sentences.into_iter().map(said).collect();
        Self { rule, sentences, needs: Options::default(), role: None, moves_the_first: false }
    }

    fn at(&self, step: Step) -> impl Iterator<Item = (&Said, Option<Moment>)> {
        let steps =
            self.sentences.iter().flat_map(|said| said.steps.iter().map(move |own| (said, own)));
        steps.filter(move |(_, own)| own.0 == step).map(|(said, own)| (said, own.1))
    }

    /// The effects that `pick` wants, of the sentences that are part of a feature's sum.
    fn on_sum<'g, 'e, T>(
        &'e self,
        game: &'g Game,
        feature: Appraisal,
        pick: impl Fn(&'e Effect) -> Option<T> + Copy,
    ) -> impl Iterator<Item = (View<'g>, T)> {
        let other = if feature.complete { Moment::Unfinished } else { Moment::Completed };
        self.at(Step::Worth).filter(move |&(_, when)| when != Some(other)).filter_map(
            move |(said, _)| {
                let picked = said.sentence.effects.iter().find_map(pick)?;
                Some((
                    said.about(View::new(game, self.rule, None, None), Item::Feature(feature.id))?,
                    picked,
                ))
            },
        )
    }

    /// False if there was nothing to count.
    fn add_scores(&self, sentence: &Sentence, view: View, sum: &mut Sum) -> bool {
        let amounts = sentence.effects.iter().filter_map(|effect| {
            if let Effect::Score(amount) = effect { Some(amount) } else { None }
        });
        amounts.filter(|amount| view.add_up(self.rule, amount, sum)).count() > 0
    }

    /// The share of its points that a sentence may be expected to pay in the end, and the things
    /// that it would pay for.
    fn hopes(&self, game: &Game, said: &Said) -> (f64, Vec<Option<Item>>) {
        let sentence = &said.sentence;
        let view = View::new(game, self.rule, None, Some(game.player));
        match (sentence.when, &sentence.on) {
            (Some(Moment::GameEnd), _) => {
                (0.6, occasions::subjects(game, self.rule, sentence, Moment::GameEnd))
            }
            (Some(when), Some(on))
                if when.is_scoring() && on.things.iter().all(Thing::is_figure) =>
            {
                (
                    if when == Moment::Scored { 1.0 } else { 0.5 },
                    view.find(on).into_iter().map(Some).collect(),
                )
            }
            _ => (0.0, Vec::new()),
        }
    }
}

impl Hooks for Spoken {
    fn applies(&self, options: Options) -> bool {
        (options.first_edition_farms || !self.needs.first_edition_farms)
            && (options.first_edition_small_city || !self.needs.first_edition_small_city)
    }

    fn steps(&self) -> Vec<Step> {
        let pays_later = |said: &Said| {
            said.sentence.when.is_some_and(|when| when.is_scoring() || when == Moment::GameEnd)
                && !said.sentence.is_part_of_a_sum()
        };
        let own = self.sentences.iter().flat_map(|said| &said.steps).map(|own| own.0);
        own.chain(self.sentences.iter().any(pays_later).then_some(Step::Prospect)).collect()
    }

    fn role(&self) -> Option<(FigureId, Role)> {
        self.role.clone()
    }

    fn is_local(&self) -> bool {
        let looks_no_further = |selector: &Selector| {
            matches!(selector.within, Within::Event | Within::It | Within::Counting)
                && selector.qualities.is_empty()
                && (selector.within == Within::Event
                    || !selector
                        .things
                        .iter()
                        .any(|thing| thing.is_figure() || *thing == Thing::Roll))
        };
        self.at(Step::Worth).chain(self.at(Step::Majority)).all(|(Said { sentence, .. }, _)| {
            sentence.selectors().into_iter().all(looks_no_further)
                && sentence.conditions.iter().all(|c| matches!(c.claim, Claim::Finds(_)))
        })
    }

    fn act(&self, step: Step, play: &mut Play) -> Result<(), Fault> {
        for (said, moment) in self.at(step) {
            let subjects = moment.map_or(Vec::new(), |moment| {
                occasions::subjects(play.game, self.rule, &said.sentence, moment)
            });
            subjects.into_iter().try_for_each(|it| self.carry_out(said, it, play))?;
        }
        Ok(())
    }

    fn bans_tile(&self, game: &Game) -> bool {
        self.at(Step::TileBan).any(|(said, moment)| {
            let subjects = occasions::subjects(
                game,
                self.rule,
                &said.sentence,
                moment.unwrap_or(Moment::Laid),
            );
            subjects
                .into_iter()
                .any(|it| said.applies(View::new(game, self.rule, it, Some(game.player))))
        })
    }

    fn bans_figure(&self, game: &Game, player: usize, figure: FigureId, on: Part) -> bool {
        let view = View::new(game, self.rule, None, Some(player));
        let names = |things: &[Thing]| things.iter().any(|thing| view.names_figure(thing, figure));
        self.at(Step::FigureBan).any(|(said, _)| {
            let is_named = |effect: &Effect| matches!(effect, Effect::ForbidFigures(figures) if names(&figures.things) && !names(&figures.except));
            let spots = [Item::Feature(game.board.feature(on)), Item::Tile(on.tile)];
            said.sentence.effects.iter().any(is_named) && spots.into_iter().any(|spot| said.about(view, spot).is_some())
        })
    }

    fn changed_rates(&self, game: &Game, feature: Appraisal) -> Option<Rates> {
        let rates = |effect: &Effect| {
            if let Effect::Rate(rates) = effect { Some(Rates(*rates)) } else { None }
        };
        self.on_sum(game, feature, rates).next().map(|(_, rates)| rates)
    }

    fn bonus(&self, game: &Game, feature: Appraisal, sum: &mut Sum) {
        for (view, amount) in self.on_sum(game, feature, Effect::amount) {
            view.add_up(self.rule, amount, sum);
        }
    }

    fn factor(&self, game: &Game, feature: Appraisal) -> Option<Factor> {
        let factor = |effect: &Effect| {
            if let Effect::Multiply(factor) = effect { Some(*factor) } else { None }
        };
        self.on_sum(game, feature, factor).next().map(|(_, factor)| factor)
    }

    fn strength(&self, game: &Game, follower: &Piece) -> Option<u32> {
        let view = View::new(game, self.rule, None, follower.standing.player);
        self.at(Step::Majority).find_map(|(said, _)| {
            let Effect::Strength(amount) = &said.sentence.effects[0] else { return None };
            Some(said.about(view, Item::Piece(*follower, 0))?.quantity(self.rule, amount))
        })
    }

    fn break_tie(&self, game: &Game, feature: FeatureId, tied: Players) -> Players {
        let winners = self.at(Step::Majority).find_map(|(said, _)| {
            let Effect::BreakTie(selector) = &said.sentence.effects[0] else { return None };
            let count = |player| {
                let view = said
                    .about(View::new(game, self.rule, None, Some(player)), Item::Feature(feature));
                (player, view.map_or(0, |view| view.count(selector)))
            };
            Some(Players::with_most(tied.iter().map(count)))
        });
        winners.filter(|&winners| winners != Players::default()).unwrap_or(tied)
    }

    fn shields(&self, game: &Game, piece: &Piece, from_roaming: bool) -> bool {
        let (view, item) =
            (View::new(game, self.rule, None, piece.standing.player), Item::Piece(*piece, 0));
        self.at(Step::Shield).any(|(said, _)| {
            let Effect::Protect { figures, from_rules } = &said.sentence.effects[0] else {
                return false;
            };
            (from_roaming || *from_rules)
                && view.accepts(figures, item)
                && said.applies(view.about(item))
        })
    }

    fn prospects(&self, game: &Game, expect: &mut dyn FnMut(usize, f64)) {
        for said in &self.sentences {
            let (share, subjects) = self.hopes(game, said);
            for view in subjects.into_iter().map(|it| View::new(game, self.rule, it, None)) {
                for player in view.addressees(&said.sentence.to) {
                    let (view, mut sum) = (view.of_player(player), Sum::new(false));
                    if said.applies(view) && self.add_scores(&said.sentence, view, &mut sum) {
                        expect(player, share * f64::from(sum.points));
                    }
                }
            }
        }
    }
}

impl Working for Spoken {
    fn sentences(&self) -> Vec<Sentence> {
        self.sentences.iter().map(|said| said.sentence.clone()).collect()
    }
}
