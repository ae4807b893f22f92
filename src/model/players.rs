//! The players' colours.

/// In the order of the seats. The first five are the base game's.
const COLOURS: [(&str, u32); 11] = [
    ("red", 0xd7262c),
    ("blue", 0x1f5fc4),
    ("green", 0x15803d),
    ("yellow", 0xf7cf1d),
    ("black", 0x2b2b30),
    ("pink", 0xf07ab8),
    ("grey", 0x9a9da3),
    ("purple", 0x7a3fb0),
    ("orange", 0xf08418),
    ("white", 0xfafafa),
    ("brown", 0x7d4b23),
];
/// For the last seat of a full table. No player can ask for it by name.
const SPARE: u32 = 0x19b5b0;

/// The colours' names, in the order of the seats.
pub fn player_colours() -> impl Iterator<Item = &'static str> + Clone {
    COLOURS.iter().map(|&(name, _)| name)
}

/// As 0xrrggbb.
pub fn colour_named(name: &str) -> Option<u32> {
    let name = if name.eq_ignore_ascii_case("gray") { "grey" } else { name };
    COLOURS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, rgb)| rgb)
}

/// The colour of one of `players`, as 0xrrggbb. A colour goes to the first who is named for it.
/// The others get their seat's, or else the first that is free, so no two are alike.
pub fn colour_of_player(players: &[impl AsRef<str>], player: usize) -> u32 {
    let all = || COLOURS.iter().map(|&(_, rgb)| rgb).chain([SPARE]);
    let mut given: Vec<Option<u32>> = vec![None; players.len().max(player + 1)];
    for (seat, name) in players.iter().enumerate() {
        given[seat] = colour_named(name.as_ref()).filter(|&rgb| !given.contains(&Some(rgb)));
    }
    for seat in 0..=player {
        let free = all().nth(seat).into_iter().chain(all()).find(|&c| !given.contains(&Some(c)));
        given[seat] = given[seat].or(free);
    }
    given[player].unwrap_or(SPARE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::limits::PLAYERS;

    #[test]
    fn no_two_players_share_a_colour() {
        let crowd: Vec<String> = (0..PLAYERS).map(|seat| format!("p{seat}")).collect();
        let crowd: Vec<&str> = crowd.iter().map(String::as_str).collect();
        for names in [&["anna", "red"][..], &["grey", "gray"], &["Red", "red", "x"], &crowd] {
            let colours = (0..names.len()).map(|seat| colour_of_player(names, seat));
            assert_eq!(colours.collect::<std::collections::BTreeSet<_>>().len(), names.len());
        }
        assert_eq!(Some(colour_of_player(&["anna", "red"], 1)), colour_named("red"));
    }
}
