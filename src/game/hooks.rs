//! The points at which a rule can take part in a game.

use super::{
    Appraisal, Board, Game, Laid, Piece, Play, Players, Rates, ScoreEvent, Site, Source, Sum,
};
use crate::base::diagnostic::Fault;
use crate::model::{Address, FeatureKind, FigureId, Options, RuleId, TileSet};

/// How a player's figure is used.
#[derive(Clone, Debug, PartialEq)]
pub enum Role {
    /// It claims a feature, as a meeple does.
    Follower { strength: u32, features: Vec<FeatureKind> },
    /// Its rule says where it stands, through [`Hooks::site`], and scores it.
    Special,
}

/// One rule's part in a game. Every hook does nothing by default.
///
/// A rule keeps no state of its own: its figures stand on the board and its tokens are held by
/// players, so a copy of a [`Game`] is a whole position.
pub trait Hooks: Send + Sync {
    /// Whether the rule is part of a game with these options.
    fn applies(&self, _options: Options) -> bool {
        true
    }

    /// The player's figure that this rule governs.
    fn role(&self) -> Option<(FigureId, Role)> {
        None
    }

    /// What a feature of this kind ordinarily pays.
    fn base_rates(&self, _kind: FeatureKind, _complete: bool) -> Option<Rates> {
        None
    }

    /// A reason and a remedy, if a tile may not lie there although its sides match.
    fn forbids(&self, _board: &Board, _tile: &Laid) -> Option<(&'static str, &'static str)> {
        None
    }

    /// For computer players: whether a legal placement is one that people would avoid, because
    /// it may spoil the game.
    fn discourages(&self, _board: &Board, _tile: &Laid) -> bool {
        false
    }

    /// A tile that was on the table before the first turn has just been laid.
    fn set_up(&self, _game: &mut Game) {}

    /// The turn's tile has been laid.
    fn after_tile(&self, _play: &mut Play) -> Result<(), Fault> {
        Ok(())
    }

    /// Calls `found` with each place on the last tile that [`Hooks::site`] accepts.
    fn places(&self, _game: &Game, _found: &mut dyn FnMut(Address)) {}

    /// Where this rule's special figure would stand on the last tile.
    fn site(&self, _game: &Game, _place: Address) -> Result<Site, Fault> {
        Ok(Site::Tile)
    }

    /// The player has placed a figure, or declined to.
    fn after_figure(&self, _play: &mut Play) -> Result<(), Fault> {
        Ok(())
    }

    /// Whether this rule saves a follower from a roaming figure.
    fn shields(&self, _game: &Game, _piece: &Piece) -> bool {
        false
    }

    /// The rates that this rule would have the feature pay, in place of the ordinary ones.
    fn changed_rates(&self, _board: &Board, _feature: Appraisal) -> Option<Rates> {
        None
    }

    /// Adds to what a feature pays.
    fn bonus(&self, _board: &Board, _feature: Appraisal, _sum: &mut Sum) {}

    /// Scores this rule's own figures, along with the complete features.
    fn score(&self, _game: &mut Game) {}

    /// Everything that is complete has been scored.
    fn after_scoring(&self, _play: &mut Play) -> Result<(), Fault> {
        Ok(())
    }

    /// The game is over. Unfinished cities, roads and cloisters have been scored; fields not yet.
    fn at_end(&self, _game: &mut Game) {}

    /// For computer players: who may expect how many points from this rule's figures.
    fn prospects(&self, _game: &Game, _expect: &mut dyn FnMut(usize, i32)) {}
}

/// The rules of one game, ready to play. It can be shared between threads.
pub struct Rulebook {
    /// In the order in which they act.
    pub rules: Vec<(RuleId, Box<dyn Hooks>)>,
    /// For each figure, its role and the index of the rule that gave it.
    roles: Vec<(Role, Option<usize>)>,
    /// The figures that computer players use: the meeple, and those that a rule governs.
    pub(super) playable: Vec<FigureId>,
    /// By kind of feature, then unfinished and complete.
    base_rates: Vec<[Option<(RuleId, Rates)>; 2]>,
    /// The kinds of feature that a follower can claim, in order.
    pub claimable: Vec<FeatureKind>,
}

impl Rulebook {
    pub fn new(
        set: &TileSet,
        claimable: Vec<FeatureKind>,
        rules: Vec<(RuleId, Box<dyn Hooks>)>,
    ) -> Self {
        let plain = Role::Follower { strength: 1, features: claimable.clone() };
        let mut roles = vec![(plain, None); set.figures.len()];
        let mut playable: Vec<FigureId> = (0..set.figures.len().min(1)).map(FigureId).collect();
        let mut base_rates = vec![[None; 2]; set.kinds.len()];
        for (index, (id, hooks)) in rules.iter().enumerate() {
            if let Some((figure, role)) = hooks.role() {
                roles[figure.0] = (role, Some(index));
                playable.extend((!playable.contains(&figure)).then_some(figure));
            }
            for (kind, complete) in set.feature_kinds().flat_map(|k| [(k, false), (k, true)]) {
                if let Some(rates) = hooks.base_rates(kind, complete) {
                    base_rates[kind.row()][usize::from(complete)] = Some((*id, rates));
                }
            }
        }
        Self { rules, roles, playable, base_rates, claimable }
    }

    pub fn role(&self, figure: FigureId) -> &Role {
        &self.roles[figure.0].0
    }

    pub(super) fn governor(&self, figure: FigureId) -> Option<&(RuleId, Box<dyn Hooks>)> {
        self.roles[figure.0].1.map(|index| &self.rules[index])
    }

    pub(super) fn base_rates(&self, feature: Appraisal) -> Option<(RuleId, Rates)> {
        self.base_rates[feature.kind.row()][usize::from(feature.complete)]
    }

    /// Whether the rule says what some kind of feature ordinarily pays.
    pub fn is_ordinary(&self, rule: RuleId) -> bool {
        self.base_rates.iter().flatten().flatten().any(|&(id, _)| id == rule)
    }

    /// The rules of the figures whose strength decided who was paid for a feature: had such a
    /// figure been a plain meeple, the majority would have been another.
    pub fn deciders(&self, event: &ScoreEvent) -> Vec<RuleId> {
        let owners = |plain: Option<FigureId>| {
            Players::strongest(event.figures.iter().filter_map(|standing| {
                let Role::Follower { strength, .. } = *self.role(standing.figure) else {
                    return None;
                };
                Some((standing.player?, if plain == Some(standing.figure) { 1 } else { strength }))
            }))
        };
        let actual = owners(None);
        // First-edition farms pay tied players one by one; the first payment stands for all.
        let is_first = actual.iter().next() == event.players.first().copied();
        if !matches!(event.source, Source::Feature { .. }) || event.points == 0 || !is_first {
            return Vec::new();
        }
        let decisive = self.playable.iter().filter(|&&figure| owners(Some(figure)) != actual);
        decisive.filter_map(|&figure| Some(self.governor(figure)?.0)).collect()
    }

    pub fn hooks(&self) -> impl Iterator<Item = &dyn Hooks> {
        self.rules.iter().map(|(_, hooks)| &**hooks)
    }
}
