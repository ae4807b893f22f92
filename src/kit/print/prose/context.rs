//! What a template can use. Markdown is marked safe; other text is escaped when it is printed.

use std::collections::BTreeMap;

use minijinja::{Value, context};

use super::Icon;
use super::literal::escape;
use super::markdown::{contain, image, rehome};
use super::pictures::{self, Chooser};
use super::scope::{self, Extra};
use super::story::{Part, Story};
use super::topics::{self, Topic};
use super::voice::{self, Printed, inline};
use crate::art;
use crate::base::placeholders::fill;
use crate::base::wording::capitalised;
use crate::game::{Playthrough, ScoreEvent};
use crate::kit::print::diagram::Diagram;
use crate::kit::print::sheets::figure_count;
use crate::model::{
    Die, Edge, Example, FeatureKind, FigureId, KindInfo, Phase, Refused, Rule, RuleId, SetId,
    SymbolId, Thing, TileId, TileSet,
};
use crate::narrate::labels::{Labels, label_keys};
use crate::narrate::{Narrator, Plain, Voice, kind_text, rule_occasion, rule_text};
use crate::rules;

/// The seats whose colours a figure is shown in: three that differ well in print.
const SAMPLE_SEATS: [usize; 3] = [0, 1, 3];
const PHASES: [(Phase, &str); 7] = [
    (Phase::Preparation, "preparation"),
    (Phase::PlacingTile, "placing_tile"),
    (Phase::PlacingFigure, "placing_figure"),
    (Phase::Scoring, "scoring"),
    (Phase::FinalScoring, "final_scoring"),
    (Phase::Variants, "variants"),
    (Phase::OtherExpansions, "other_expansions"),
];

/// The kit's rules, each with what a template sees of it.
type Rules<'a> = [(&'a Rule, Value)];

pub fn of(set: &TileSet, games: &[Playthrough]) -> Value {
    let symbols = (0..set.symbols.len()).map(SymbolId).filter(|&id| scope::has_symbol(set, id));
    let figures = (0..set.figures.len()).map(FigureId).filter(|&id| set[id].set == set.main);
    let examples = set.examples.iter().zip(games).enumerate();
    let labels = label_keys().iter().map(|&(key, _)| (key, safe(inline(Labels::of(set).get(key)))));
    // Made once, since a rule may be listed under every symbol and figure.
    let (mut ids, pieces): (Vec<RuleId>, _) = (own_rules(set).collect(), topics::pieces(set));
    ids.sort_by_key(|&id| set[id].phase as usize);
    let mut chooser = Chooser::new(set, &pieces);
    let values: BTreeMap<RuleId, Value> =
        ids.iter().map(|&id| (id, rule(set, id, chooser.for_rule(id)))).collect();
    let rules: Vec<_> = values.iter().map(|(&id, value)| (&set[id], value.clone())).collect();
    context! {
        set => about(set),
        labels => Value::from_pairs(labels),
        symbols => list(symbols.map(|id| symbol(set, id, &rules))),
        figures => list(figures.map(|id| figure(set, id, &rules))),
        features => list(scope::declared_kinds(set).filter_map(|kind| feature(set, kind, &rules))),
        dice => list(set.dice.iter().filter(|one| one.set == set.main).map(|one| die(set, one))),
        phases => list(PHASES.into_iter().map(|(which, key)| phase(set, which, key, &rules))),
        topics => list(topics::of(set, &ids).iter().map(|one| topic(set, one, &values))),
        has_briefs => ids.iter().any(|&id| set[id].set == set.main && !set[id].brief.is_empty()),
        has_rulings => ids.iter().any(|&id| !set[id].ruling.is_empty()),
        scoring => scoring(set),
        samples => samples(set),
        examples => list(examples.map(|(index, (written, game))| example(set, index, written, game))),
    }
}

fn safe(markdown: String) -> Value {
    Value::from_safe_string(markdown)
}

fn markdown(text: &str) -> Value {
    safe(contain(text))
}

fn list(items: impl Iterator<Item = Value>) -> Value {
    Value::from(items.collect::<Vec<_>>())
}

/// The text of a rule or symbol, which may come from an included set.
fn text_of(set: &TileSet, owner: SetId, text: &str) -> Value {
    if owner == set.main {
        markdown(text)
    } else {
        safe(rehome(set, &contain(text), &set[owner].id))
    }
}

fn about(set: &TileSet) -> Value {
    let (info, labels) = (set.info(), Labels::of(set));
    let is_base = set.main == SetId(0);
    let required = scope::needs(set).into_iter().map(|need| match need {
        Extra::Whole(id) => labels.set(id).into(),
        Extra::Figures(id, figures) => {
            let names: Vec<&str> = figures.into_iter().map(|id| labels.figure(id)).collect();
            let values = [("set", labels.set(id)), ("figures", &names.join(", "))];
            fill(labels.get("requires_figures"), &values).into()
        }
    });
    let byline = (!info.authors.is_empty()).then(|| {
        let (first, last) = info.authors.split_at(info.authors.len() - 1);
        let names = [first.join(", "), last.concat()].into_iter().filter(|names| !names.is_empty());
        let authors = escape(&names.collect::<Vec<_>>().join(" & "));
        fill(&inline(labels.get("by")), &[("authors", &authors)])
    });
    let tiles = set.own_tiles.iter().fold(0, |sum: u32, &tile| sum.saturating_add(set[tile].count));
    context! {
        id => info.id.as_str(),
        name => info.name.as_str(),
        is_base,
        byline => safe(byline.unwrap_or_default()),
        summary => markdown(&info.summary),
        credits => markdown(&info.credits),
        notice => markdown(&info.notice),
        requires => list(required),
        tile_count => tiles,
        tiles => safe(inline(&labels.count("count_tile", tiles))),
    }
}

/// Pictures of the base game, to decorate with.
fn samples(set: &TileSet) -> Value {
    let showing = |kind: FeatureKind| {
        let mut base = set.tiles.iter().filter(|tile| tile.set == SetId(0));
        let tile = base.rfind(|tile| {
            tile.features.iter().filter(|f| f.kind != FeatureKind::FIELD).map(|f| f.kind).eq([kind])
                && tile.edges.contains(&Edge::FIELD)
        });
        safe(
            tile.map(|tile| image("tile", &format!("{}/{}", set[tile.set].id, tile.id)))
                .unwrap_or_default(),
        )
    };
    context! {
        road => showing(FeatureKind::ROAD),
        city => showing(FeatureKind::CITY),
        cloister => showing(FeatureKind::CLOISTER),
        figure => safe(set.figures.first().map(|figure| image("figure", &figure.id)).unwrap_or_default()),
    }
}

fn symbol(set: &TileSet, id: SymbolId, rules: &Rules) -> Value {
    let symbol = &set[id];
    let bearers = set.own_tiles.iter().filter(|&&tile| set[tile].all_symbols().any(|s| s == id));
    // A drawn tile is sure to show the symbol, and a painting with nothing laid on it least so.
    let sample = bearers.min_by_key(|&&tile| set[tile].art.as_ref().map(|art| !art.with_symbols));
    let sample = sample.map(|&tile| image("tile", &set.tile_name(tile)));
    let rules = rules_about(rules, &symbol.id, |rule| scope::takes_symbol(rule, id));
    context! {
        id => symbol.id.as_str(),
        name => Labels::of(set).symbol(id),
        icon => safe(Icon::Symbol(id).markdown()),
        picture => safe(image("symbol", &symbol.id)),
        tile => safe(sample.unwrap_or_default()),
        text => text_of(set, symbol.set, &symbol.text),
        rules,
    }
}

fn figure(set: &TileSet, id: FigureId, rules: &Rules) -> Value {
    let (figure, labels) = (&set[id], Labels::of(set));
    let colours = SAMPLE_SEATS.into_iter().take(if figure.neutral { 1 } else { 3 });
    let coloured = |seat| format!("{}{}", figure.id, art::player_colour(&[""], seat).hex());
    let number = match figure.neutral {
        true => format!("× {}", figure.count),
        false => inline(&labels.count("each_player", figure_count(set, id))),
    };
    context! {
        id => figure.id.as_str(),
        name => labels.figure(id),
        icon => safe(Icon::Figure(id, Some(art::player_colour(&[""], 0))).markdown()),
        picture => safe(colours.map(|seat| image("figure", &coloured(seat))).collect()),
        count => figure.count,
        neutral => figure.neutral,
        number => safe(number),
        area => diagrams(Diagram::of_thing(set, &Thing::Figure(id))),
        text => markdown(&figure.text),
        rules => rules_about(rules, &figure.id, |rule| scope::takes_figure(rule, id)),
    }
}

/// A terrain or a place.
fn feature(set: &TileSet, info: &KindInfo, rules: &Rules) -> Option<Value> {
    let (text, thing) = (feature_text(set, info)?, Thing::Kind(info.kind));
    let has_it = |&&tile: &&TileId| set[tile].features.iter().any(|f| f.kind == info.kind);
    let samples = set.own_tiles.iter().filter(has_it).take(2);
    Some(context! {
        id => info.id.as_str(),
        name => info.name.as_str(),
        picture => safe(samples.map(|&tile| image("tile", &set.tile_name(tile))).collect()),
        area => diagrams(Diagram::of_thing(set, &thing)),
        text,
        rules => rules_about(rules, &info.id, |rule| rule.names(thing.clone())),
    })
}

fn feature_text(set: &TileSet, info: &KindInfo) -> Option<Value> {
    let declared = info.declared.as_ref()?;
    Some(text_of(set, declared.set, &kind_text(&Printed(set), info, &declared.text)))
}

fn die(set: &TileSet, die: &Die) -> Value {
    context! {
        id => die.id.as_str(),
        name => die.name.as_str(),
        is_bag => die.is_bag,
        text => safe(voice::faces(set, die)),
    }
}

fn diagrams(all: impl IntoIterator<Item = Diagram>) -> Value {
    safe(all.into_iter().map(|diagram| image("area", &diagram.written())).collect())
}

/// The kit's rules that have something to say.
fn own_rules(set: &TileSet) -> impl Iterator<Item = RuleId> {
    let has_words =
        |id: RuleId| !rule_text(&Plain(set), id).trim().is_empty() || set[id].mechanic.is_none();
    (0..set.rules.len())
        .map(RuleId)
        .filter(move |&id| scope::has_rule(set, &set[id]) && has_words(id))
}

fn rule(set: &TileSet, id: RuleId, picture: String) -> Value {
    let (rule, voice) = (&set[id], Printed(set));
    let mut text = contain(&rule_text(&voice, id));
    if !rule.ruling.is_empty() {
        text += &format!("\n\n*{}:* {}", voice.phrase("ruling"), contain(&rule.ruling));
    }
    let title = ("title", &*voice.rule(id));
    let pointer = match rule_occasion(&voice, id) {
        Some(when) => voice.say("turn_when", &[("when", &when), title]),
        None => voice.say("turn_see", &[title]),
    };
    context! {
        brief => text_of(set, rule.set, &rule.brief.replace('\n', " ")),
        pointer => safe(pointer),
        picture => safe(picture),
        id => set[id].id.as_str(),
        title => Labels::of(set).rule(id),
        text => safe(if rule.set == set.main { text } else { rehome(set, &text, &set[rule.set].id) }),
        area => diagrams(Diagram::of_rule(set, id)),
        shared => is_shared(set, &set[id]),
    }
}

fn topic(set: &TileSet, topic: &Topic, rules: &BTreeMap<RuleId, Value>) -> Value {
    let labels = Labels::of(set);
    let about = |piece: &Thing| match *piece {
        Thing::Symbol(id) => {
            let text = text_of(set, set[id].set, &set[id].text);
            Some((labels.symbol(id), Icon::Symbol(id).markdown(), text))
        }
        Thing::Figure(id) => {
            let icon = Icon::Figure(id, Some(art::player_colour(&[""], 0))).markdown();
            Some((labels.figure(id), icon, markdown(&set[id].text)))
        }
        Thing::Kind(kind) => {
            Some((&*set[kind].name, String::new(), feature_text(set, &set[kind])?))
        }
        _ => None,
    };
    let pieces: Vec<_> = topic.pieces.iter().filter_map(about).collect();
    let title = match (&pieces[..], topic.rules.first()) {
        ([] | [_, _, ..], Some(&rule)) => labels.rule(rule),
        _ => pieces.first().map_or("", |piece| piece.0),
    };
    let picture = match (&pieces[..], topic.rules.first()) {
        ([], Some(rule)) => rules[rule].get_attr("picture").unwrap_or_default(),
        _ => safe(pictures::for_pieces(set, &topic.pieces, &topic.rules)),
    };
    let piece = |(name, icon, text)| context! { name, icon => safe(icon), text };
    context! {
        title,
        picture,
        pieces => list(pieces.into_iter().map(piece)),
        rules => list(topic.rules.iter().map(|rule| rules[rule].clone())),
    }
}

/// Whether a rule is about several of its set's symbols and figures.
fn is_shared(set: &TileSet, rule: &Rule) -> bool {
    let symbols = (set.symbols.iter().enumerate())
        .map(|(index, s)| (s.set, &s.id, scope::takes_symbol(rule, SymbolId(index))));
    let figures = (set.figures.iter().enumerate())
        .map(|(index, f)| (f.set, &f.id, scope::takes_figure(rule, FigureId(index))));
    let mut pieces = symbols
        .chain(figures)
        .filter(|&(owner, id, is_taken)| owner == rule.set && (is_taken || shows(rule, id)));
    pieces.nth(1).is_some()
}

fn shows(rule: &Rule, id: &str) -> bool {
    rule.text.contains(&format!(":{id}:"))
}

/// The rules that take a symbol or figure as a parameter, then those that show its picture.
fn rules_about(rules: &Rules, id: &str, takes_it: impl Fn(&Rule) -> bool) -> Value {
    let (taking, others): (Vec<_>, Vec<_>) = rules.iter().partition(|(rule, _)| takes_it(rule));
    let showing = others.into_iter().filter(|(rule, _)| shows(rule, id));
    list(taking.into_iter().chain(showing).map(|(_, value)| value.clone()))
}

fn phase(set: &TileSet, phase: Phase, key: &str, rules: &Rules) -> Value {
    context! {
        id => key,
        title => safe(inline(Labels::of(set).get(key))),
        rules => list(rules.iter().filter(|(rule, _)| rule.phase == phase).map(|(_, value)| value.clone())),
    }
}

fn scoring(set: &TileSet) -> Value {
    let rows = rules::scoring_table(set).into_iter();
    list(rows.filter(|row| !scope::is_idle(set, &set[row.rule])).map(|row| {
        context! {
            title => Labels::of(set).rule(row.rule),
            own => set[row.rule].set == set.main,
            in_play => safe(voice::pay(set, row.rule, &row.in_play)),
            at_end => safe(voice::pay(set, row.rule, &row.at_end)),
        }
    }))
}

fn example(set: &TileSet, index: usize, example: &Example, game: &Playthrough) -> Value {
    let narrator = Narrator { voice: Printed(set), game };
    let scores = |events: &[&ScoreEvent]| {
        list(events.iter().map(|event| {
            context! { cause => safe(capitalised(&narrator.payment(event))), sum => safe(voice::sum(set, event)) }
        }))
    };
    let mut played: Vec<Vec<Part>> = art::steps(game)
        .into_iter()
        .map(|turn| Story(&narrator).parts(&game.turns[turn]))
        .collect();
    let pays = |parts: &Vec<Part>| parts.iter().any(|part| !part.scores.is_empty());
    let lead_up = played.iter().position(pays).unwrap_or(played.len().saturating_sub(1));
    played.extend(example.refused.iter().map(|Refused { reason, .. }| {
        let (cross, heading) = (Icon::Cross.markdown(), narrator.voice.phrase("key_refused"));
        let text = format!("{cross} **{heading}.** {}", contain(reason).replace('\n', " "));
        vec![Part { short: text.clone(), text, scores: Vec::new() }]
    }));
    let part = |part: &Part| {
        context! { text => safe(part.text.clone()), short => safe(part.short.clone()), scores => scores(&part.scores) }
    };
    let step = |(index, parts): (usize, &Vec<Part>)| {
        let text: Vec<&str> = parts.iter().map(|part| &*part.text).collect();
        let all: Vec<&ScoreEvent> = parts.iter().flat_map(|part| part.scores.clone()).collect();
        context! {
            text => safe(text.join(" ")),
            scores => scores(&all),
            parts => list(parts.iter().map(part)),
            leads_up => index < lead_up,
        }
    };
    let number = u32::try_from(index + 1).unwrap_or(u32::MAX);
    let events = game.turns.iter().flat_map(|turn| &turn.events).chain(&game.final_events);
    context! {
        id => example.id.as_str(),
        number => safe(inline(&Labels::of(set).count("example", number))),
        title => example.title.as_str(),
        text => markdown(&example.text),
        picture => safe(image("example", &example.id)),
        steps => list(played.iter().enumerate().map(step)),
        final_scores => scores(&game.final_events.iter().collect::<Vec<_>>()),
        score_count => events.count(),
        totals => safe(voice::totals(set, game)),
    }
}
