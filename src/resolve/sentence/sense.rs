//! Rules whose words are all known, but which could never do what they say.

use crate::base::diagnostic::Fault;
use crate::base::limits;
use crate::model::{
    Area, Claim, Effect, FeatureKind, Form, Measure, Moment, Quality, Reach, Selector, Sentence,
    Size, Thing, TileSet, Who, Within,
};

fn name(set: &TileSet, thing: &Thing) -> String {
    match thing {
        Thing::Kind(kind) => set.word(*kind).into(),
        Thing::Symbol(symbol) => set[*symbol].id.clone(),
        Thing::Figure(figure) => set[*figure].id.clone(),
        Thing::Absent { name, .. } => name.clone(),
        _ => super::things::BUILT_IN
            .iter()
            .find(|known| known.1 == *thing)
            .map_or("", |known| known.0)
            .into(),
    }
}

/// Why a selector can never find one of its things, with that thing's index. `it` is what the
/// thing round it may be.
pub fn of_selector(set: &TileSet, selector: &Selector, it: &[Thing]) -> Option<(usize, Fault)> {
    let faults = selector.things.iter().map(|thing| {
        let fault =
            of_qualities(set, selector, thing).or_else(|| of_place(set, selector, thing, it));
        fault.or_else(|| {
            selector.except.contains(thing).then(|| {
                Fault::new(
                    format!("`{}` is both named and left out", name(set, thing)),
                    "Take it out of one of the two.",
                )
            })
        })
    });
    faults.enumerate().find_map(|(index, fault)| Some((index, fault?)))
}

fn of_qualities(set: &TileSet, selector: &Selector, thing: &Thing) -> Option<Fault> {
    let has = |quality| selector.qualities.contains(&quality);
    let word = name(set, thing);
    let opposites = [
        (Quality::Complete, Quality::Unfinished),
        (Quality::Largest, Quality::Smallest),
        (Quality::Free, Quality::Claimed),
        (Quality::Free, Quality::My),
        (Quality::Free, Quality::Other),
    ];
    let stands_on_no_feature =
        matches!(thing, Thing::Tile | Thing::Gap | Thing::Corner | Thing::Roll | Thing::Point);
    if let Some((a, b)) = opposites.into_iter().find(|&(a, b)| has(a) && has(b)) {
        Some(Fault::new(format!("nothing is both `{a}` and `{b}`"), "Take one of the two out."))
    } else if has(Quality::Complete) && *thing == Thing::Kind(FeatureKind::FIELD) {
        Some(Fault::new("a field is never complete", "Take `complete` out, or write `closed`."))
    } else if let Some(rank) = selector.rank().filter(|_| !selector.finds_only_features()) {
        let help = "Rank what it stands on, as in \"follower in largest city\".";
        Some(Fault::new(format!("only a feature can be the {rank}"), help))
    } else if [Quality::Complete, Quality::Unfinished, Quality::Closed].into_iter().any(has)
        && stands_on_no_feature
    {
        Some(Fault::new(
            format!("a {word} is neither complete nor unfinished"),
            "Only features are, and what stands on them.",
        ))
    } else {
        None
    }
}

fn can_hold(set: &TileSet, holder: &Thing, thing: &Thing) -> bool {
    match (holder, thing) {
        (&Thing::Kind(kind), Thing::Pennant) => kind == FeatureKind::CITY,
        (&Thing::Kind(kind), &Thing::Symbol(symbol)) => {
            set[symbol].on_tile || set[symbol].on_features.contains(&kind)
        }
        (Thing::Kind(outer), Thing::Kind(inner)) => outer == inner,
        (Thing::Gap | Thing::Roll | Thing::Point, _) => false,
        (_, Thing::Gap) => false,
        _ => true,
    }
}

fn of_place(set: &TileSet, selector: &Selector, thing: &Thing, it: &[Thing]) -> Option<Fault> {
    let word = name(set, thing);
    let has_area = |thing: &Thing| match *thing {
        Thing::Kind(kind) => kind.form() == Form::Place,
        Thing::Figure(figure) => set[figure].area.is_some() || set[figure].follower,
        Thing::Tile | Thing::Pennant => false,
        _ => true,
    };
    let holders = match &selector.within {
        Within::It | Within::Beside | Within::Area(_) if it.is_empty() => {
            return Some(Fault::new(
                "this rule has no `it` to look in or around",
                "Add `on`, or write `anywhere`.",
            ));
        }
        Within::Supply if !thing.is_figure() && !thing.is_absent() => {
            return Some(Fault::new(
                format!("a player's supply holds no {word}"),
                "It holds only figures and tokens.",
            ));
        }
        Within::Area(Area::Own) if !it.iter().any(has_area) => {
            let help = "Only a place or a figure has its own `area`. Name another, such as `3x3`.";
            return Some(Fault::new(format!("a {} has no area", name(set, &it[0])), help));
        }
        Within::Area(Area::Drawn(area, _))
            if area
                .split_once('x')
                .is_some_and(|(side, _)| side.parse::<u32>().is_ok_and(|side| side % 2 == 0)) =>
        {
            let help =
                "Use an odd size, draw an [[area]], or give a figure on a corner this `area`.";
            return Some(Fault::new(format!("no tile is in the middle of `{area}`"), help));
        }
        Within::Board
        | Within::Event
        | Within::Area(Area::Lines(_, Reach::Any | Reach::Unbroken))
            if *thing == Thing::Gap =>
        {
            return Some(Fault::new(
                "there is no end to the gaps there",
                "Look in an area, such as `gap in 3x3`.",
            ));
        }
        Within::It if *thing != Thing::It => it,
        Within::Any(place) => &place.things,
        _ => return None,
    };
    // One of several things may be there for the sake of only some of the holders.
    if holders.iter().any(|holder| can_hold(set, holder, thing)) {
        return None;
    }
    let help = match thing {
        Thing::Kind(_) => {
            "For one on the same tile write `at`, or `in tiles`; for one close by, `near` or `in 3x3`."
        }
        Thing::Symbol(_) => "Name a feature that it may stand on, or change the symbol's `on`.",
        Thing::Gap => "Look in an area, such as `gap in 3x3`.",
        _ => "For one on the same tile write `at`, or `in tiles`.",
    };
    Some(Fault::new(format!("a {} never holds a {word}", name(set, &holders[0])), help))
}

/// About how many things a selector looks at, with all those inside it.
fn work(selector: &Selector) -> u64 {
    let (region, place) = match &selector.within {
        Within::Area(Area::Drawn(_, pattern)) => (pattern.0.len() as u64, 0),
        Within::Board | Within::Area(Area::Quadrant | Area::Lines(_, Reach::Any)) => (100, 0),
        Within::Any(place) => (100, work(place)),
        _ => (8, 0),
    };
    let clauses =
        selector.clauses.iter().fold(1, |all: u64, test| all.saturating_add(work(&test.selector)));
    let region = if selector.rank().is_some() { region.max(100) } else { region };
    region.saturating_mul(clauses).saturating_add(place)
}

pub fn is_too_much_work(selector: &Selector) -> bool {
    work(selector) > limits::PHRASE_WORK
}

/// Whether it acts at a moment of its own, and is not only asked.
pub fn happens(sentence: &Sentence) -> bool {
    let is_a_ban = |effect: &Effect| {
        *effect == Effect::ForbidTile
            || matches!(effect, Effect::ForbidFigures(_)) && sentence.when == Some(Moment::Figure)
    };
    sentence.when.is_some()
        && !sentence.is_part_of_a_sum()
        && !sentence.effects.iter().any(is_a_ban)
}

/// Why a sentence makes no sense, with the key to blame.
pub fn of_sentence(set: &TileSet, sentence: &Sentence) -> Option<(&'static str, Fault)> {
    let effects = sentence
        .effects
        .iter()
        .find_map(|effect| Some((key_of(effect), of_effect(set, sentence, effect)?)));
    effects.or_else(|| of_subject(set, sentence)).or_else(|| of_the_rest(sentence))
}

fn key_of(effect: &Effect) -> &'static str {
    match effect {
        Effect::Roll(_) => "roll",
        Effect::Spend(..) => "spend",
        Effect::Put(put) if put.is_move => "move",
        Effect::Put(_) => "put",
        Effect::Home { .. } => "home",
        Effect::Score(_) => "score",
        Effect::Rate(_) => "rate",
        Effect::Multiply(_) => "multiply",
        Effect::Give(..) => "give",
        Effect::Strength(_) => "strength",
        Effect::BreakTie(_) => "break_tie",
        Effect::Protect { .. } => "protect",
        Effect::ForbidTile | Effect::ForbidFigures(_) => "forbid",
        Effect::Again { .. } => "again",
        Effect::Hand(_) => "hand",
        Effect::Hold(_) => "hold",
    }
}

fn of_effect(set: &TileSet, sentence: &Sentence, effect: &Effect) -> Option<Fault> {
    let (key, when) = (key_of(effect), sentence.when);
    let refuse = |message: String, help: &str| Some(Fault::new(message, help));
    let is_laying = matches!(when, Some(Moment::Laid | Moment::Extended));
    let always_holds = matches!(
        effect,
        Effect::Strength(_)
            | Effect::BreakTie(_)
            | Effect::Protect { .. }
            | Effect::Hand(_)
            | Effect::Hold(_)
    );
    let is_a_ban = *effect == Effect::ForbidTile
        || matches!(effect, Effect::ForbidFigures(_)) && when == Some(Moment::Figure);
    let needs_a_turn =
        effect.is_decision() || matches!(effect, Effect::Again { .. } | Effect::Home { .. });
    let is_on = |wanted: fn(&Thing) -> bool| {
        sentence
            .on
            .as_ref()
            .is_some_and(|on| on.things.iter().all(|thing| wanted(thing) || thing.is_absent()))
    };
    match (effect, when) {
        _ if (always_holds || is_a_ban) && sentence.effects.len() > 1 => refuse(
            format!("`{key}` cannot share a rule with another effect"),
            "Give each a rule of its own.",
        ),
        (_, Some(when)) if always_holds => {
            refuse(format!("`{key}` always holds, and not only when `{when}`"), "Take `when` out.")
        }
        (_, None) if !always_holds => refuse(
            format!("this rule does not say when to `{key}`"),
            "Add `when`, such as `when = \"completed\"` or `when = \"laid\"`.",
        ),
        (_, Some(when)) if needs_a_turn && !when.has_a_player() => refuse(
            format!("`{key}` needs somebody's turn, and `{when}` may come outside one"),
            "Choose another `when`, such as \"completed\" or \"turn-end\".",
        ),
        (Effect::Rate(_) | Effect::Multiply(_), _) if !sentence.is_part_of_a_sum() => refuse(
            format!("`{key}` changes what a feature pays its owners, and nothing else"),
            "Use it with `when` = \"completed\", \"unfinished\" or \"scored\", and `on` a feature, without `to`, `may`, `my` or another effect.",
        ),
        (Effect::Strength(_), _) if !is_on(Thing::is_figure) => refuse(
            "this rule does not say which follower has that strength".into(),
            "Add `on`, such as `on = \"big\"`.",
        ),
        (Effect::BreakTie(_), _) if sentence.on.is_some() && !is_on(Thing::is_feature) => refuse(
            "only a feature can be tied for".into(),
            "Name features in `on`, or take it out.",
        ),
        (Effect::Protect { .. } | Effect::Hand(_) | Effect::Hold(_), _)
            if sentence.on.is_some() =>
        {
            refuse(format!("`{key}` says all that it is about"), "Take `on` out.")
        }
        (Effect::ForbidTile, _) if !is_laying => {
            refuse("a tile can be forbidden only as it is laid".into(), "Write `when = \"laid\"`.")
        }
        (Effect::ForbidTile, _) if sentence.on.is_none() && sentence.conditions.is_empty() => {
            refuse("this would forbid every tile".into(), "Add `on` or `if`.")
        }
        (Effect::ForbidFigures(_), Some(Moment::Figure))
            if sentence.on.is_some()
                && !is_on(|thing| thing.is_feature() || *thing == Thing::Tile) =>
        {
            refuse(
                "`on` must say where the figure may not stand".into(),
                "Name a feature or a tile, such as \"tile with volcano\".",
            )
        }
        (Effect::ForbidFigures(figures), _)
            if when != Some(Moment::Figure)
                && !(is_laying && figures.things == [Thing::AnyFigure]) =>
        {
            refuse(
                "figures are forbidden as they are placed".into(),
                "Write `when = \"figure\"`. Or, to end the turn's figure step, `forbid = \"figure\"` with `when = \"laid\"`.",
            )
        }
        (Effect::Again { chains: true }, _)
            if sentence.on.is_none()
                && sentence.conditions.is_empty()
                && sentence.effects.len() == 1 =>
        {
            refuse(
                "each turn would set off another, for ever".into(),
                "Add `on` or `if`, or write `again = \"once\"`.",
            )
        }
        (Effect::Again { .. }, _) if sentence.to != Who::Player => refuse(
            "only the player whose turn it is can play again".into(),
            "Write `to = \"player\"`, or take `to` out.",
        ),
        (Effect::Put(put), _) => {
            let is_follower = |thing: &Thing| {
                *thing == Thing::Follower
                    || matches!(*thing, Thing::Figure(figure) if set[figure].follower)
            };
            let goes_on_a_tile =
                put.onto.things.iter().all(|thing| matches!(thing, Thing::Tile | Thing::Corner))
                    || put.onto == Selector::it() && sentence.on.is_none();
            if put
                .onto
                .things
                .iter()
                .any(|thing| matches!(thing, Thing::Gap | Thing::Roll | Thing::Point))
            {
                refuse(
                    "nothing can stand there".into(),
                    "Name a tile, a feature, a corner, or something that stands on one, in `onto`.",
                )
            } else if goes_on_a_tile && put.figures.things.iter().all(is_follower) {
                refuse(
                    "a follower stands on a feature".into(),
                    "Name one in `onto`, or give the [[figure]] `follower = false`.",
                )
            } else if matches!(when, Some(Moment::Unfinished | Moment::Scored | Moment::GameEnd)) {
                refuse("no figure moves once the game is over".into(), "Choose another `when`.")
            } else {
                None
            }
        }
        _ => effect.amount().and_then(|amount| match (&amount.size, &amount.per) {
            (Size::ByCount(_), None) => refuse(
                "a list of points needs something to count".into(),
                "Add `per`, or give one number.",
            ),
            (Size::ByCount(_), Some((Measure::Sets, _))) => {
                refuse("every set pays the same".into(), "Give one number.")
            }
            (_, Some((Measure::NewKinds, _))) if !is_laying => refuse(
                "a kind is new only as a tile is laid".into(),
                "Write `when = \"laid\"`, or take `new` out.",
            ),
            _ => None,
        }),
    }
}

fn of_subject(set: &TileSet, sentence: &Sentence) -> Option<(&'static str, Fault)> {
    let when = sentence.when?;
    let is_about_features = when.is_scoring() || when == Moment::Extended;
    let Some(on) = &sentence.on else {
        let fault = Fault::new(
            format!("this rule does not say what is {when}"),
            "Add `on`, such as `on = \"city\"`.",
        );
        return is_about_features.then_some(("when", fault));
    };
    let never_completes = |thing: &&Thing| matches!(**thing, Thing::Kind(kind) if kind.form() == Form::Field || kind.form() == Form::Place && set[kind].area.is_none());
    let is_no_subject = |thing: &&Thing| {
        matches!(thing, Thing::It | Thing::Gap | Thing::Roll | Thing::Point | Thing::Corner)
            || is_about_features && **thing == Thing::Tile
    };
    let fault = if let Some(thing) =
        on.things.iter().find(never_completes).filter(|_| when == Moment::Completed)
    {
        Fault::new(
            format!("a {} is never completed", name(set, thing)),
            "It pays at the end of the game: write `when = \"unfinished\"`.",
        )
    } else if let Some(thing) = on.things.iter().find(is_no_subject) {
        Fault::new(
            format!("a rule for `{when}` cannot be about a {}", name(set, thing)),
            "Name a feature, or something that stands on one.",
        )
    } else if matches!(on.within, Within::Beside | Within::It)
        || matches!(&on.within, Within::Area(area) if *area != Area::Quadrant)
    {
        Fault::new(
            "`on` has nothing to look in or around",
            "To look round the thing itself, use brackets: \"cloister with (2 follower in 3x3)\".",
        )
    } else if when == Moment::Completed && on.qualities.contains(&Quality::Unfinished)
        || when == Moment::Unfinished && on.qualities.contains(&Quality::Complete)
    {
        Fault::new(
            format!("this can never be `{when}`"),
            "Take `complete` or `unfinished` out of `on`.",
        )
    } else if on.with_nested().iter().any(|selector| selector.is_personal())
        && (when.is_scoring() || !when.has_a_player())
    {
        Fault::new(
            "`on` cannot know who `my` or `other` means here",
            "Move that part to `if`, where `my` is whoever the rule is for.",
        )
    } else {
        return None;
    };
    Some(("on", fault))
}

fn of_the_rest(sentence: &Sentence) -> Option<(&'static str, Fault)> {
    let refuse = |key, message: &str, help: &str| Some((key, Fault::new(message, help)));
    let has_a_player = sentence.when.is_none_or(Moment::has_a_player);
    let is_a_ban = sentence.effects.iter().any(|effect| matches!(effect, Effect::ForbidFigures(_)))
        && sentence.when == Some(Moment::Figure);
    let has_record =
        sentence.conditions.iter().any(|condition| matches!(condition.claim, Claim::Record(_)));
    let counts_points =
        sentence.selectors().iter().any(|selector| selector.things.contains(&Thing::Point));
    if matches!(sentence.to, Who::Player | Who::Others) && !has_a_player {
        refuse(
            "to",
            "it may be nobody's turn at that moment",
            "Use \"owner\", \"each\" or \"most ...\".",
        )
    } else if sentence.to == Who::Owner && sentence.on.is_none() && sentence.when.is_some() {
        refuse(
            "to",
            "this rule is about nothing that has an owner",
            "Add `on`, or choose another `to`.",
        )
    } else if sentence.may && !is_a_ban && !(happens(sentence) && has_a_player) {
        refuse(
            "may",
            "this rule has no decision to decline",
            "`may` goes with something that happens during a turn.",
        )
    } else if has_record && sentence.when != Some(Moment::Completed) {
        refuse("if", "a record is set as a feature is completed", "Write `when = \"completed\"`.")
    } else if counts_points && sentence.is_part_of_a_sum() {
        refuse(
            "per",
            "a feature's points would depend on themselves, for ever",
            "Use `multiply`, or pay them apart with `to = \"most follower\"`.",
        )
    } else {
        None
    }
}
