//! Putting a figure somewhere and sending one home: the legal answers, and why another is refused.

use super::areas::{Obstacle, obstacle};
use super::finding::{Item, Region, View, distinct};
use crate::base::diagnostic::Fault;
use crate::base::wording;
use crate::game::{Game, Part, Piece, Play, Question, Site};
use crate::model::{Address, Answer, FigureId, Pos, Put, RuleId, Selector, Thing};

/// A remedy lists no more answers than this.
const MOST_LISTED: usize = 6;

/// One sentence, as it applies to one thing and one player.
#[derive(Clone, Copy)]
pub struct Occasion {
    pub rule: RuleId,
    pub it: Option<Item>,
    pub player: usize,
    pub may_decline: bool,
}

/// A figure's way onto the board, or across it.
#[derive(Clone, Copy)]
pub struct Way {
    pub from: Option<Piece>,
    pub to: Piece,
}

/// How a rule's `put` is answered.
#[derive(Clone, Copy)]
pub struct Manner {
    /// As the turn's own figure: with `on` and `figure`, where it is the player's and lands on the new tile.
    pub is_turns_figure: bool,
    /// A neutral figure moves even if there is another in its supply.
    pub moves_the_first: bool,
}

fn address(game: &Game, piece: &Piece) -> Option<Address> {
    match piece.standing.site {
        Site::Corner(corner) => Some(Address::Corner(corner)),
        _ => piece.part().map(|part| game.address_of(part)),
    }
}

/// Whether an answer's `at` and `on` name where a piece stands. No `on` fits anywhere on the tile.
fn names(game: &Game, at: Pos, on: Option<Address>, piece: &Piece) -> bool {
    piece.standing.at == at
        && on.is_none_or(|on| match on {
            Address::Corner(corner) => piece.standing.site == Site::Corner(corner),
            _ => game.part_at(piece.tile, on).is_ok_and(|part| piece.part() == Some(part)),
        })
}

fn whereabouts(game: &Game, pieces: impl Iterator<Item = Piece>) -> String {
    let one = |piece: Piece| match address(game, &piece) {
        Some(on) => format!("`{}` at {}", on.written(game.set()), piece.standing.at),
        None => piece.standing.at.to_string(),
    };
    let mut all: Vec<String> = pieces.map(one).collect();
    all.dedup();
    if all.len() > MOST_LISTED {
        all.splice(MOST_LISTED.., ["elsewhere".to_owned()]);
    }
    wording::list(all, "or")
}

impl Occasion {
    pub fn view<'g>(self, game: &'g Game) -> View<'g> {
        View::new(game, self.rule, self.it, Some(self.player))
    }

    pub fn question(self) -> Question {
        Question { player: self.player, may_decline: self.may_decline, rule: Some(self.rule) }
    }

    /// The figures on the board that a selector finds.
    pub fn pieces(self, game: &Game, figures: &Selector) -> Vec<Piece> {
        let piece = |item| if let Item::Piece(piece, _) = item { Some(piece) } else { None };
        self.view(game).find(figures).into_iter().filter_map(piece).collect()
    }

    /// Those of them that no rule saves from this player.
    pub fn exposed(self, game: &Game, figures: &Selector) -> Vec<Piece> {
        let mut pieces = self.pieces(game, figures);
        pieces.retain(|piece| {
            piece.standing.player == Some(self.player) || game.shield(piece, false).is_none()
        });
        pieces
    }

    fn is_named(self, game: &Game, figures: &Selector, figure: FigureId) -> bool {
        let names = |things: &[Thing]| {
            things.iter().any(|thing| self.view(game).names_figure(thing, figure))
        };
        names(&figures.things) && !names(&figures.except)
    }

    /// One of `pieces`, as the player chooses. `None` if there is none, or they decline.
    pub fn choose_piece(
        self,
        play: &mut Play,
        figures: &Selector,
        pieces: &[Piece],
    ) -> Result<Option<Piece>, Fault> {
        let concerned: Vec<FigureId> = self.named_figures(play.game, figures).collect();
        let concerns = |answer: &Answer| match answer {
            Answer::Home { figure, .. } => {
                figures.things == [Thing::It]
                    || figure.is_none_or(|figure| concerned.contains(&figure))
            }
            _ => false,
        };
        let answer = play.decide(self.question(), concerns, |game, options| {
            options.extend(pieces.iter().map(|piece| Answer::Home {
                figure: Some(piece.standing.figure),
                at: piece.standing.at,
                on: address(game, piece),
            }));
            options.dedup();
        });
        let game = &*play.game;
        let title = &game.set()[self.rule].title;
        let remedy = || match pieces {
            [] => "There is none for it to take this turn, so take that decision out.".to_owned(),
            _ => format!("It can take the one on {}.", whereabouts(game, pieces.iter().copied())),
        };
        let Some(answer @ Answer::Home { figure, at, on }) = answer else {
            if self.may_decline || pieces.is_empty() {
                return Ok(None);
            }
            let remedy = format!("Add `{{ home = ... }}` to `choices`. {}", remedy());
            return Err(Fault::new(format!("“{title}” must take a figure off this turn"), remedy));
        };
        let is_meant = |piece: &&Piece| {
            figure.is_none_or(|figure| piece.standing.figure == figure)
                && names(game, at, on, piece)
        };
        if let Some(&piece) = pieces.iter().find(is_meant) {
            return Ok(Some(piece));
        }
        let reason = match game.pieces().iter().find(is_meant) {
            Some(piece) => format!("“{title}” cannot reach {} at {at}", game.describe(piece)),
            None => format!("there is no figure at {at} like that to send home"),
        };
        let refusal = Fault::new(reason, remedy());
        self.refuse(play, answer, refusal, pieces.is_empty())
    }

    /// An answer that this rule cannot take may be meant for a later one, unless it must have one.
    fn refuse<T>(
        self,
        play: &mut Play,
        answer: Answer,
        refusal: Fault,
        has_no_choice: bool,
    ) -> Result<Option<T>, Fault> {
        if !self.may_decline && !has_no_choice {
            return Err(refusal);
        }
        play.hand_back(answer, refusal);
        Ok(None)
    }

    fn named_figures(self, game: &Game, figures: &Selector) -> impl Iterator<Item = FigureId> {
        (0..game.set().figures.len())
            .map(FigureId)
            .filter(move |&figure| self.is_named(game, figures, figure))
    }

    /// The figures that can be put, each with its owner and where it stands now.
    pub fn available(
        self,
        game: &Game,
        put: &Put,
        manner: Manner,
    ) -> Vec<(FigureId, Option<usize>, Option<Piece>)> {
        if put.is_move {
            let pieces = self.exposed(game, &put.figures).into_iter();
            return pieces
                .map(|piece| (piece.standing.figure, piece.standing.player, Some(piece)))
                .collect();
        }
        let available = |figure: FigureId| {
            let about = &game.set()[figure];
            let owner = (!about.neutral).then_some(self.player);
            if about.neutral && (about.count == 1 || manner.moves_the_first) {
                Some((figure, None, game.neutral(figure)))
            } else {
                (about.neutral && about.token || game.supply(owner, figure) > 0)
                    .then_some((figure, owner, None))
            }
        };
        self.named_figures(game, &put.figures).filter_map(available).collect()
    }

    /// Where `onto` lets a figure stand. Of a feature, only the parts within its area count.
    fn sites(self, game: &Game, onto: &Selector) -> Vec<(usize, Site)> {
        let (view, board) = (self.view(game), &game.board);
        let regions = view.regions(onto);
        let is_in_reach = |part: &Part| {
            regions.iter().any(|region| match region {
                Region::Tile(tile) => part.tile == *tile,
                Region::Squares(squares) => squares.contains(&board.tiles()[part.tile].at()),
                _ => true,
            })
        };
        let on_part = |part: Part| (part.tile, Site::Feature(part.index));
        let mut sites = Vec::new();
        for item in view.find_in(onto, &regions) {
            match item {
                Item::Feature(feature) => {
                    let mut parts: Vec<Part> = board.parts(feature).filter(is_in_reach).collect();
                    // The newest part comes first, for a rule that leaves no choice.
                    parts.sort_unstable_by(|a, b| b.cmp(a));
                    sites.extend(parts.into_iter().map(on_part));
                }
                Item::Corner(corner) => sites.push((game.newest(), Site::Corner(corner))),
                _ => sites.extend(
                    item.part().map(on_part).or(item.tile().map(|tile| (tile, Site::Tile))),
                ),
            }
        }
        distinct(&mut sites);
        sites
    }

    pub fn ways(self, game: &Game, put: &Put, manner: Manner) -> Vec<Way> {
        let figures = self.available(game, put, manner);
        let sites = if figures.is_empty() { Vec::new() } else { self.sites(game, &put.onto) };
        let ways = figures.iter().flat_map(|&(figure, owner, from)| {
            sites.iter().map(move |&site| Way { from, to: game.piece(figure, owner, site) })
        });
        let is_allowed = |Way { from, to }: &Way| {
            let player = to.standing.player.unwrap_or(self.player);
            let may_stand = |part| {
                (!to.is_follower || game.is_claimable(part))
                    && game.ban_on(player, to.standing.figure, part).is_none()
            };
            *from != Some(*to) && to.part().map_or(!to.is_follower, may_stand)
        };
        ways.filter(is_allowed).collect()
    }

    /// One of `ways`, as the player chooses. `None` if there is none, or they decline.
    pub fn choose_way(
        mut self,
        play: &mut Play,
        put: &Put,
        manner: Manner,
        mut ways: Vec<Way>,
    ) -> Result<Option<Way>, Fault> {
        let mut movers: Vec<Piece> =
            ways.iter().filter_map(|way| way.from).filter(|_| put.is_move).collect();
        movers.dedup();
        if movers.len() > 1 {
            let Some(mover) = self.choose_piece(play, &put.figures, &movers)? else {
                return Ok(None);
            };
            ways.retain(|way| way.from == Some(mover));
            self.may_decline = false;
        }
        let (set, rulebook, here) = (
            play.game.set(),
            play.game.rulebook,
            play.game.board.tiles().last().map(|laid| laid.at()),
        );
        let is_own = |figure: FigureId| {
            manner.is_turns_figure && !set[figure].neutral && !rulebook.is_follower(figure)
        };
        let mut concerned: Vec<FigureId> = self.named_figures(play.game, &put.figures).collect();
        concerned.extend(movers.iter().map(|piece| piece.standing.figure));
        let concerns = |answer: &Answer| match *answer {
            Answer::Put { figure, .. } => concerned.contains(&figure),
            Answer::Figure(figure, _) => concerned.contains(&figure) && is_own(figure),
            _ => false,
        };
        let answer = play.decide(self.question(), concerns, |game, options| {
            options.extend(ways.iter().map(|Way { to, .. }| {
                let (figure, at) = (to.standing.figure, to.standing.at);
                match address(game, to) {
                    Some(on) if is_own(figure) && Some(at) == here => Answer::Figure(figure, on),
                    on => Answer::Put { figure, at, on },
                }
            }));
        });
        let game = &*play.game;
        let (answer, figure, at, on) = match (answer, here) {
            (Some(answer @ Answer::Put { figure, at, on }), _) => (answer, figure, at, on),
            (Some(answer @ Answer::Figure(figure, on)), Some(at)) => (answer, figure, at, Some(on)),
            _ if self.may_decline || ways.is_empty() => return Ok(None),
            _ => {
                let (figure, title) = (ways[0].to.standing.figure, &set[self.rule].title);
                let remedy = format!(
                    "Add `{{ put = \"{}\", at = [x, y], on = ... }}` to `choices`. {}",
                    set[figure].id,
                    advice(game, &ways, figure)
                );
                return Err(Fault::new(
                    format!("“{title}” must put a figure somewhere this turn"),
                    remedy,
                ));
            }
        };
        let meant: Vec<&Way> = ways
            .iter()
            .filter(|way| way.to.standing.figure == figure && names(game, at, on, &way.to))
            .collect();
        let exact = meant.iter().find(|way| on.is_some() || way.to.standing.site == Site::Tile);
        if let Some(&&way) = exact.or(meant.first().filter(|_| meant.len() == 1)) {
            return Ok(Some(way));
        }
        let refusal = self
            .why_not(game, put, (figure, at, on))
            .unwrap_or_else(|reason| Fault::new(reason, advice(game, &ways, figure)));
        self.refuse(play, answer, refusal, ways.is_empty())
    }

    /// A whole refusal where there is a plain cause, and otherwise only a reason.
    fn why_not(
        self,
        game: &Game,
        put: &Put,
        (figure, at, on): (FigureId, Pos, Option<Address>),
    ) -> Result<Fault, String> {
        let (set, name) = (game.set(), game.set()[figure].name.to_lowercase());
        let title = &set[self.rule].title;
        if !put.is_move
            && !set[figure].neutral
            && let Err(fault) = game.judge_supply(self.player, figure)
        {
            return Ok(fault);
        }
        let tile = game.board.index_at(at).ok_or_else(|| format!("there is no tile at {at}"))?;
        match on {
            Some(Address::Corner(corner))
                if let Some(obstacle) = obstacle(&game.board, at, corner) =>
            {
                Ok(blocked(game, &name, obstacle))
            }
            _ if put.onto.things == [Thing::Corner] => {
                let reason = format!("the {name} stands on a corner, not on a feature");
                Ok(Fault::new(reason, "Name a corner of the tile: on = \"corner:NE\"."))
            }
            Some(on) => game.part_at(tile, on).map_or_else(Ok, |part| {
                let kind = set.word(game.board.shape(part).kind);
                Err(format!("no {name} may stand on a {kind} like that at {at} (“{title}”)"))
            }),
            None => Err(format!("no {name} may stand on the tile at {at} as a whole (“{title}”)")),
        }
    }
}

fn advice(game: &Game, ways: &[Way], figure: FigureId) -> String {
    let mut open =
        ways.iter().map(|way| way.to).filter(|to| to.standing.figure == figure).peekable();
    match open.peek() {
        None => "It has nowhere to go this turn, so take that decision out.".into(),
        Some(_) => format!("It can go on {}.", whereabouts(game, open)),
    }
}

fn blocked(game: &Game, name: &str, obstacle: Obstacle) -> Fault {
    let reason = match obstacle {
        Obstacle::NoTile(at) => {
            format!("the {name} needs four tiles at its corner, and {at} is empty")
        }
        Obstacle::NotOpenField(at, own) => {
            let fields =
                game.board.tile_at(at).map(|laid| own.halves().map(|half| laid.field_on(half)));
            let is_split = fields.is_some_and(|fields| fields.iter().all(Option::is_some));
            let cause = if is_split { "two fields meet at" } else { "a city reaches" };
            format!(
                "the corner is not open field: {cause} the {} corner of the tile at {at}",
                own.name()
            )
        }
    };
    Fault::new(reason, "Choose a corner where four tiles meet, all with open field.")
}
