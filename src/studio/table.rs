//! A game at the table, as the page draws it. Positions are in squares, from the middle of the
//! start tile.

use kurbo::{Affine, Point};
use serde_json::{Value, json};

use super::pictures::Subject;
use super::snapshot::Build;
use crate::art::{TILE, player_colour};
use crate::game::{Playthrough, ScoreEvent, Site, Standing};
use crate::model::{Answer, FeatureKind, FigureId, Placement, Pos, TileSet};
use crate::narrate::Narrator;
use crate::simulate::{Asked, Choice, Next, Position, Sitting};

struct Table<'a> {
    build: &'a Build,
    set: &'a TileSet,
    game: &'a Playthrough,
    laid: Vec<Placement>,
}

pub fn describe(build: &Build, sitting: &Sitting, position: &Position) -> Value {
    let (set, game) = (build.set(), &position.played);
    let mut laid: Vec<Placement> =
        game.start.iter().copied().chain(game.turns.iter().map(|t| t.placement)).collect();
    if let Next::Decide(placement, _) = position.next {
        laid.push(placement);
    }
    let table = Table { build, set, game, laid };
    let (ways, question) = match &position.next {
        Next::Lay(ways) => (&ways[..], Value::Null),
        Next::Decide(_, asked) => (&[][..], table.question(asked)),
        Next::Over => (&[][..], Value::Null),
    };
    let mut seats = players(set, game);
    for (player, supply) in position.supplies.iter().enumerate() {
        let piece = |&(id, count): &(FigureId, u32)| json!({ "name": set[id].name, "count": count, "picture": table.figure(id, Some(player)) });
        seats[player]["supply"] = supply.iter().map(piece).collect();
        seats[player]["score"] = game.totals[player].into();
    }
    let is_over = matches!(position.next, Next::Over);
    let scored =
        if is_over { &[][..] } else { game.turns.last().map_or(&[][..], |turn| &turn.events) };
    json!({
        "sitting": sitting,
        "players": seats,
        "player": position.player,
        "tiles": table.laid.iter().map(|&laid| table.placement(laid)).collect::<Value>(),
        "figures": position.figures.iter().map(|figure| table.standing(figure)).collect::<Value>(),
        "ways": ways.iter().map(|&way| table.placement(way)).collect::<Value>(),
        "question": question,
        "scored": scored.iter().flat_map(|event| &event.segments).filter_map(|&(at, part)| table.outline(at, part)).collect::<Value>(),
        "log": log(set, game, is_over),
        "tiles_left": position.tiles_left,
        "is_over": is_over,
        "is_cut_short": position.is_cut_short,
    })
}

pub fn players(set: &TileSet, game: &Playthrough) -> Value {
    let player = |index: usize| json!({ "name": Narrator::plain(set, game).player(index), "colour": player_colour(&game.players, index).hex() });
    (0..game.players.len()).map(player).collect()
}

/// What happened in each turn, and in final scoring if there was any.
pub fn log(set: &TileSet, game: &Playthrough, has_ended: bool) -> Value {
    let narrator = Narrator::plain(set, game);
    let payments =
        |events: &[ScoreEvent]| events.iter().map(|own| narrator.payment(own)).collect::<Value>();
    let turns = game.turns.iter().enumerate().map(|(index, turn)| {
        json!({
            "title": format!("Turn {}: {}", index + 1, narrator.player(turn.player)),
            "player": turn.player,
            "actions": narrator.actions(index).iter().map(|words| without_squares(words)).collect::<Value>(),
            "payments": payments(&turn.events),
            "scores": turn.scores,
        })
    });
    let ending = has_ended.then(|| {
        json!({ "title": "Final scoring", "actions": [], "payments": payments(&game.final_events), "scores": game.totals })
    });
    turns.chain(ending).collect()
}

/// The table shows where things are, and has no coordinates.
fn without_squares(sentence: &str) -> String {
    let Some((before, rest)) = sentence.split_once(" at [") else { return sentence.into() };
    format!("{before}{}", without_squares(rest.split_once(']').map_or("", |(_, after)| after)))
}

impl Table<'_> {
    fn placement(&self, Placement { tile, at, rotation }: Placement) -> Value {
        json!({
            "tile": self.set.tile_name(tile),
            "picture": Subject::Tile { key: self.build.key(tile).into() },
            "at": [at.x, at.y],
            "rot": rotation.degrees(),
        })
    }

    fn outline(&self, at: Pos, part: usize) -> Option<Value> {
        let laid = self.laid.iter().find(|laid| laid.at == at)?;
        let outline = super::tile::outline(self.build.regions(laid.tile).get(part)?);
        Some(json!({ "at": [at.x, at.y], "rot": laid.rotation.degrees(), "outline": outline }))
    }

    fn figure(&self, id: FigureId, player: Option<usize>) -> Subject {
        Subject::figure(
            self.build,
            id,
            player.map(|player| player_colour(&self.game.players, player)),
        )
    }

    fn kind_at(&self, at: Pos, site: Site) -> Option<FeatureKind> {
        let Site::Feature(index) = site else { return None };
        Some(self.set[self.laid.iter().find(|laid| laid.at == at)?.tile].features[index].kind)
    }

    fn point(&self, at: Pos, site: Site) -> [f64; 2] {
        let within = match (site, self.laid.iter().find(|laid| laid.at == at)) {
            (Site::Feature(index), Some(laid)) => {
                let anchor = self.build.regions(laid.tile)[index].anchor.to_vec2() / TILE;
                Affine::rotate(f64::from(laid.rotation.degrees()).to_radians())
                    * (anchor.to_point() - (0.5, 0.5))
            }
            (Site::Corner(corner), _) => {
                Point::new(corner.offset().0.into(), corner.offset().1.into()) - (0.5, 0.5)
            }
            (Site::Between(sides), _) => {
                let way = sides.iter().fold(Pos::default(), Pos::step);
                // Two ways straight across would otherwise lie on one point.
                let aside = sides.first().map_or(Pos::default(), |side| Pos::default().step(side));
                let way = if way == Pos::default() { aside } else { way };
                Point::new(f64::from(way.x) * 0.2, f64::from(way.y) * 0.2)
            }
            _ => Point::ZERO,
        };
        [f64::from(at.x) + within.x, f64::from(at.y) + within.y]
    }

    fn standing(&self, &Standing { figure, player, at, site }: &Standing) -> Value {
        json!({
            "name": crate::game::describe_figure(self.set, figure, player.map(|own| &*self.game.players[own]), self.kind_at(at, site)),
            "picture": self.figure(figure, player),
            "point": self.point(at, site),
            "size": (self.set[figure].size_mm / crate::art::TILE_MM).min(1.0),
            "lies": figure.0 == 0 && self.kind_at(at, site) == Some(FeatureKind::FIELD),
        })
    }

    fn question(&self, asked: &Asked) -> Value {
        let question = asked.question;
        json!({
            "player": question.player,
            "rule": question.rule.map(|rule| &self.set[rule].title),
            "may_decline": question.may_decline,
            "rolls": asked.rolls,
            "choices": asked.choices.iter().map(|choice| self.choice(choice, question.player)).collect::<Value>(),
        })
    }

    /// Choices of one `deed` differ only in where they happen.
    fn choice(&self, Choice { answer, name, spot }: &Choice, player: usize) -> Value {
        let set = self.set;
        let called = |figure: FigureId| set[figure].name.to_lowercase();
        let (deed, figure) = match *answer {
            Answer::Figure(figure, _) => (format!("Place your {}", called(figure)), Some(figure)),
            Answer::Put { figure, .. } => (format!("Put the {}", called(figure)), Some(figure)),
            Answer::Home { figure, .. } => {
                (format!("Take back the {}", figure.map_or("figure".into(), called)), None)
            }
            Answer::Pick(..) => ("Choose one".into(), None),
            Answer::Join(..) => ("Join two sides".into(), None),
            Answer::Step(side) => {
                (format!("Move {}", ["up", "right", "down", "left"][side.index()]), None)
            }
            Answer::Spend(token) => (format!("Give up one {}", called(token)), Some(token)),
            Answer::Roll(_) => ("Roll or draw".into(), None),
            Answer::Accept(_) => ("Yes, use it".into(), None),
            Answer::Pass(_) => ("Pass".into(), None),
        };
        let place = spot.map(|(at, site)| match (self.kind_at(at, site), site) {
            (Some(kind), _) => set[kind].name.to_lowercase(),
            (_, Site::Corner(_)) => "corner".into(),
            (_, Site::Between(sides)) => {
                sides.iter().map(|side| side.word()).collect::<Vec<_>>().join(" and ")
            }
            _ => "tile".into(),
        });
        json!({
            "name": name,
            "deed": deed,
            "place": place,
            "point": spot.map(|(at, site)| self.point(at, site)),
            "picture": figure.map(|figure| self.figure(figure, Some(player))),
        })
    }
}
