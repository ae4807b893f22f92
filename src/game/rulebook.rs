//! The rules of one game, sorted by the steps at which they act.

use super::{Appraisal, Hooks, Rates, Role, Step};
use crate::model::{Effect, FeatureKind, Figure, FigureId, RuleId, Thing, TileId, TileSet};

/// The rules of one game, ready to play. It can be shared between threads.
pub struct Rulebook {
    /// In the order in which they act.
    pub rules: Vec<(RuleId, Box<dyn Hooks>)>,
    /// For each step, indexes into `rules`.
    by_step: [Vec<usize>; Step::COUNT],
    roles: Vec<Role>,
    /// The followers that computer players use: the meeple, and those that a rule names.
    pub(super) playable: Vec<FigureId>,
    /// By kind of feature, then unfinished and complete.
    base_rates: Vec<[Option<(RuleId, Rates)>; 2]>,
    /// The kinds of feature that a follower can claim, in order.
    pub claimable: Vec<FeatureKind>,
    /// How many drawn tiles a player chooses among.
    pub hand: usize,
    /// The tiles that each player has from the start, to lay in place of drawing.
    pub held: Vec<TileId>,
    /// Whether every turn is only a tile, a follower, and features paid at their ordinary rates.
    pub is_plain: bool,
}

fn declared_role(figure: &Figure) -> Role {
    match &figure.area {
        Some(area) => Role::Surveyor(area.clone()),
        None if figure.follower => Role::Follower,
        None if figure.token => Role::Fixture,
        None => Role::Companion,
    }
}

impl Rulebook {
    pub fn new(
        set: &TileSet,
        claimable: Vec<FeatureKind>,
        rules: Vec<(RuleId, Box<dyn Hooks>)>,
    ) -> Self {
        let mut book = Self {
            rules: Vec::new(),
            by_step: Default::default(),
            roles: set.figures.iter().map(declared_role).collect(),
            playable: Vec::new(),
            base_rates: vec![[None; 2]; set.kinds.len()],
            claimable,
            hand: 1,
            held: Vec::new(),
            is_plain: false,
        };
        rules.into_iter().for_each(|(id, hooks)| book.add(set, id, hooks));
        let leaves_turns_alone =
            |step| matches!(step, Step::Unfinished | Step::GameEnd | Step::Fit | Step::TileBan);
        let mut steps = book.rules.iter().flat_map(|(_, hooks)| hooks.steps());
        book.is_plain = steps.all(leaves_turns_alone);
        let is_named =
            |figure| book.rules.iter().any(|(id, _)| set[*id].names(Thing::Figure(figure)));
        let followers = (0..set.figures.len()).map(FigureId).filter(|&f| book.is_follower(f));
        book.playable = followers.filter(|&figure| figure.0 == 0 || is_named(figure)).collect();
        book
    }

    fn add(&mut self, set: &TileSet, id: RuleId, hooks: Box<dyn Hooks>) {
        for step in hooks.steps() {
            let acting = &mut self.by_step[step as usize];
            acting.extend((acting.last() != Some(&self.rules.len())).then_some(self.rules.len()));
        }
        if let Some((figure, role)) = hooks.role() {
            self.roles[figure.0] = role;
        }
        for (kind, complete) in set.feature_kinds().flat_map(|kind| [(kind, false), (kind, true)]) {
            if let Some(rates) = hooks.base_rates(kind, complete) {
                self.base_rates[kind.row()][usize::from(complete)] = Some((id, rates));
            }
        }
        for effect in set[id].sentence.iter().flat_map(|sentence| &sentence.effects) {
            match effect {
                Effect::Hand(tiles) => self.hand = self.hand.max(*tiles as usize),
                Effect::Hold(tiles) => self.held.extend(tiles),
                _ => {}
            }
        }
        self.rules.push((id, hooks));
    }

    /// The rules that act at a step, in their order.
    #[inline]
    pub fn at(&self, step: Step) -> impl Iterator<Item = (RuleId, &dyn Hooks)> + Clone {
        self.by_step[step as usize]
            .iter()
            .map(|&index| (self.rules[index].0, &*self.rules[index].1))
    }

    #[inline]
    pub fn has(&self, step: Step) -> bool {
        !self.by_step[step as usize].is_empty()
    }

    #[inline]
    pub fn role(&self, figure: FigureId) -> &Role {
        &self.roles[figure.0]
    }

    #[inline]
    pub fn is_follower(&self, figure: FigureId) -> bool {
        matches!(self.role(figure), Role::Follower)
    }

    #[inline]
    pub(super) fn base_rates(&self, feature: Appraisal) -> Option<(RuleId, Rates)> {
        self.base_rates[feature.kind.row()][usize::from(feature.complete)]
    }

    /// Whether the rule says what some kind of feature ordinarily pays.
    pub fn is_ordinary(&self, rule: RuleId) -> bool {
        self.base_rates.iter().flatten().flatten().any(|&(id, _)| id == rule)
    }

    /// Whether a feature's worth and owners depend on its own tiles and followers alone.
    pub fn is_local(&self) -> bool {
        self.at(Step::Worth).chain(self.at(Step::Majority)).all(|(_, hooks)| hooks.is_local())
    }
}
