//! Terrains and places. Their ids and letters are shared by all the sets of a game.

use super::checker::Checker;
use super::ids::{self, Ids};
use super::names::bundled_set_where;
use crate::base::code::Code;
use crate::base::diagnostic::Span;
use crate::base::limits;
use crate::base::wording::{self, quoted};
use crate::model::{
    DeclaredKind, FeatureKind, Form, KindInfo, Kinds, Look, Meeting, Pattern, SetId, Worded,
};
use crate::syntax::{Key, RawFile, RawPlace, RawTerrain, plain};

/// Words that mean something else wherever a kind can be named.
const RESERVED: [&str; 6] = ["tile", "corner", "feature", "pennant", "anything", "water"];

pub fn add(checker: &mut Checker, sets: impl Iterator<Item = SetId> + Clone) {
    checker.set.kinds = FeatureKind::BUILT_IN.map(KindInfo::built_in).into();
    let mut ids = Ids::of("kind of feature");
    let mut terrains = Vec::new();
    for set in sets.clone() {
        for raw in checker.source(set).raw.terrain.items() {
            let room = limits::TERRAINS - terrains.len();
            let id = claim(checker, &mut ids, &raw.id, (room, "terrains", limits::TERRAINS));
            let info = terrain(checker, set, raw, id);
            terrains.extend(info.as_ref().map(|info| (info.kind, raw)));
            keep(checker, info, raw.is_sound);
        }
    }
    let full = checker.set.kinds.len() + limits::PLACES;
    for set in sets {
        for raw in checker.source(set).raw.place.items() {
            let room = full - checker.set.kinds.len();
            let id = claim(checker, &mut ids, &raw.id, (room, "places", limits::PLACES));
            let info = id.map(|id| place(checker, set, raw, id));
            keep(checker, info, raw.is_sound);
        }
    }
    terrains.into_iter().for_each(|(kind, raw)| let_meet(checker, kind, raw));
}

fn keep(checker: &mut Checker, info: Option<KindInfo>, is_sound: bool) {
    checker.names.is_complete &= info.is_some();
    checker.rules_are_sound &= info.is_some() && is_sound;
    checker.set.kinds.extend(info);
}

fn claim(
    checker: &mut Checker,
    ids: &mut Ids,
    key: &Key<String>,
    (room, what, most): (usize, &str, usize),
) -> Option<String> {
    let id = key.get()?;
    let mut taken =
        RESERVED.into_iter().chain(FeatureKind::BUILT_IN.map(FeatureKind::built_in_word));
    if taken.any(|word| word == plain(id)) {
        let message = format!("{} is built in", quoted(id));
        return checker.refuse(Code::DuplicateId, &key.span, message, "Give it another id.");
    } else if room == 0 {
        let message = format!("one game can have {most} {what}");
        return checker.refuse(
            Code::Limit,
            &key.span,
            message,
            "Remove some, or require fewer sets.",
        );
    }
    checker.passed(ids.claim(key)).map(|()| id.clone())
}

fn terrain(
    checker: &mut Checker,
    set: SetId,
    raw: &RawTerrain,
    id: Option<String>,
) -> Option<KindInfo> {
    let letter = letter(checker, &raw.letter);
    let form = *raw.form.get()?;
    let look = raw.look.or(if form == Form::Area { Look::Ground } else { Look::Track });
    if look.form() != form {
        let suited = Look::ALL.iter().filter(|look| look.form() == form);
        let suited = wording::list(suited.map(|look| format!("`{look}`")), "or");
        let help = format!("Use {suited}, or write `form = \"{}\"`.", look.form());
        let message = format!("the look `{look}` does not suit the form `{form}`");
        checker.error(Code::BadTerrain, &raw.look.span, message, help);
    } else if form == Form::Line && !raw.motifs.items().is_empty() {
        let message = "a line has no room for motifs";
        checker.error(Code::BadTerrain, &raw.motifs.span, message, "Take `motifs` out.");
    }
    let motifs = raw.motifs.items().iter();
    let motifs =
        motifs.filter_map(|name| checker.picture_at(set, &name.value, &name.span)).collect();
    let id = id?;
    Some(KindInfo {
        kind: FeatureKind::new(checker.set.kinds.len(), form, letter?),
        name: ids::name_or(&raw.name, &id),
        id,
        meets: Kinds::default(),
        meeting: raw.meeting.or(Meeting::Closes),
        may_be_claimed: raw.claimable.or(true),
        area: None,
        declared: Some(DeclaredKind {
            set,
            look: Some(look),
            colour: raw.colour.get().map(|rgb| rgb.0),
            motifs,
            picture: None,
            size_mm: raw.size.get().map(|size| size.0),
            text: raw.text.text(),
            span: raw.id.span.clone(),
        }),
    })
}

fn letter(checker: &mut Checker, key: &Key<String>) -> Option<u8> {
    let written = key.get()?.trim().to_ascii_uppercase();
    let owner =
        |letter: u8| checker.set.kinds.iter().find(|info| info.kind.letter() == char::from(letter));
    let free = (b'A'..=b'Z').rev().find(|&letter| owner(letter).is_none()).map_or('Z', char::from);
    let message = match *written.as_bytes() {
        [letter @ b'A'..=b'Z'] => match owner(letter) {
            None => return Some(letter),
            Some(KindInfo { id, declared: Some(other), .. }) => {
                format!(
                    "the terrain `{id}` of `{}` has the letter {written} too",
                    checker.set[other.set].id
                )
            }
            Some(KindInfo { id, .. }) => format!("the letter {written} stands for {id}"),
        },
        _ => format!("{} is not one letter from A to Z", quoted(&written)),
    };
    let help = format!("Choose a letter that no terrain of the game has, such as \"{free}\".");
    checker.refuse(Code::BadTerrain, &key.span, message, help)
}

fn place(checker: &mut Checker, set: SetId, raw: &RawPlace, id: String) -> KindInfo {
    let mut area = raw.area.or(Pattern::around());
    area.0.retain(|&step| step != Default::default());
    KindInfo {
        kind: FeatureKind::new(checker.set.kinds.len(), Form::Place, 0),
        name: ids::name_or(&raw.name, &id),
        id,
        meets: Kinds::default(),
        meeting: Meeting::Closes,
        may_be_claimed: raw.claimable.or(true),
        area: raw.completes.or(true).then_some(area),
        declared: Some(DeclaredKind {
            set,
            look: None,
            colour: None,
            motifs: Vec::new(),
            picture: checker.picture(set, &raw.picture),
            size_mm: raw.size.get().map(|size| size.0),
            text: raw.text.text(),
            span: raw.id.span.clone(),
        }),
    }
}

fn let_meet(checker: &mut Checker, kind: FeatureKind, raw: &RawTerrain) {
    for name in raw.meets.items() {
        let others: Vec<FeatureKind> = if plain(&name.value) == "anything" {
            checker.set.edges().collect()
        } else {
            Vec::from_iter(checker.kind(&name.value, &name.span, Code::BadTerrain, &["anything"]))
        };
        for other in others {
            if other.form() == Form::Place {
                let message = format!("a {} has no side to meet", checker.set.word(other));
                checker.error(Code::BadTerrain, &name.span, message, "Take it out of `meets`.");
                continue;
            }
            for (a, b) in [(kind, other), (other, kind)] {
                let meets = &mut checker.set.kinds[a.row()].meets;
                *meets = meets.with(b);
            }
        }
    }
}

pub fn declares(raw: &RawFile, id: &str) -> bool {
    let terrains = raw.terrain.items().iter().map(|terrain| &terrain.id);
    let mut ids = terrains.chain(raw.place.items().iter().map(|place| &place.id));
    ids.any(|own| own.get().is_some_and(|own| own == id))
}

impl Checker<'_> {
    pub fn find_kind(&self, name: &str) -> Option<FeatureKind> {
        self.set.feature_kinds().find(|&kind| plain(self.set.word(kind)) == plain(name))
    }

    /// The kind of feature with this id. `also` holds the other words that could stand there.
    pub fn kind(
        &mut self,
        name: &str,
        span: &Span,
        code: Code,
        also: &[&str],
    ) -> Option<FeatureKind> {
        if let Some(kind) = self.find_kind(name) {
            return Some(kind);
        }
        self.reports_unknown_names().then_some(())?;
        let known = self.set.kinds.iter().map(|info| &*info.id).chain(also.iter().copied());
        let help = match bundled_set_where(|raw| declares(raw, name)) {
            Some(owner) => format!("Declare it, or add \"{owner}\", which does, to `requires`."),
            None => format!(
                "{} Any other needs a [[terrain]] or a [[place]].",
                wording::remedy(name, known)
            ),
        };
        self.refuse(code, span, format!("there is no kind of feature {}", quoted(name)), help)
    }
}
