use crate::rules::testing::*;

mod changed_rate {
    use super::*;

    #[test]
    fn several_copies_of_a_symbol_count_as_one() {
        let turns = "R inn-road 1,0 road:E; B inn-road 2,0; R junction 3,0";
        assert_eq!(Trial::of("inns-and-cathedrals").scores("junction 0,0", turns), [8, 0]);
    }

    #[test]
    fn a_borrowed_symbol_counts_only_with_its_set() {
        let start = "junction 0,0; inn-bridge 1,0";
        let score = |requires| Trial::of(requires).scores(start, "R junction 2,0 road:W");
        assert_eq!(score("river-2"), [3, 0]);
        assert_eq!(score("river-2 inns-and-cathedrals"), [6, 0]);
    }

    #[test]
    fn changes_add_up_and_stop_at_nothing() {
        let rule = r#"mechanic = "changed-rate", features = ["road"], tile = 3, tile_at_end = 0"#;
        let trial = Trial::with_rule("inns-and-cathedrals", rule).with_final_scoring();
        assert_eq!(trial.scores("junction 0,0; inn-road 1,0", "R junction 2,0 road:W"), [12, 0]);
        assert_eq!(trial.scores("junction 0,0", "R inn-road 1,0 road:W"), [0, 0]);
    }

    #[test]
    fn a_rate_that_could_never_apply_is_refused() {
        assert_unworkable(
            r#"mechanic = "changed-rate", features = ["road"], pennant = 2"#,
            "`pennant` does nothing",
        );
        assert_unworkable(r#"mechanic = "changed-rate", features = ["road"]"#, "gives no rate");
        assert_unworkable(
            r#"mechanic = "changed-rate", symbol = "crown", features = ["road"], tile = 2"#,
            "never stands",
        );
    }
}

mod symbol_points {
    use super::*;

    #[test]
    fn each_symbol_pays_by_whether_the_feature_is_complete() {
        let rule = r#"mechanic = "symbol-points", symbol = "well", points = 3, points_at_end = 1"#;
        let trial = Trial::with_rule("", rule).with_final_scoring();
        let start = "junction 0,0; well-road 1,0; well-road 2,0";
        assert_eq!(trial.scores(start, "R junction 3,0 road:W"), [4 + 6, 0]);
        assert_eq!(trial.scores(start, "R road 3,0 road:W"), [4 + 2, 0]);
    }

    #[test]
    fn a_symbol_on_a_tile_counts_for_a_cloister_beside_it() {
        let rule = r#"mechanic = "symbol-points", symbol = "well", features = ["cloister"], points_at_end = 5"#;
        let trial = Trial::with_rule("", rule).with_final_scoring();
        assert_eq!(
            trial.scores("well-yard 0,0; well-yard 0,1", "R cloister 1,0 cloister"),
            [3 + 10, 0]
        );
    }

    #[test]
    fn a_rule_that_could_never_pay_is_refused() {
        assert_unworkable(r#"mechanic = "symbol-points", symbol = "well""#, "pays nothing");
        assert_unworkable(
            r#"mechanic = "symbol-points", symbol = "well", features = ["field"], points = 1"#,
            "never complete",
        );
    }
}

mod variety_bonus {
    use super::*;

    #[test]
    fn only_the_city_with_the_symbol_counts() {
        let start = "king-two-cities 0,0; queen-across 0,1 r90";
        assert_eq!(Trial::of("royal-family").scores(start, "R city 0,2 city:N"), [6, 0]);
    }

    #[test]
    fn a_bonus_can_be_paid_at_the_end() {
        let rule =
            r#"mechanic = "variety-bonus", symbols = ["king", "queen"], bonus_at_end = [1, 7]"#;
        let trial = Trial::with_rule("royal-family", rule).with_final_scoring();
        assert_eq!(trial.scores("king-across 0,0", "R queen-across 1,0 city:W"), [2 + 7, 0]);
        assert_eq!(trial.scores("king-across 0,0", "R king-across 1,0 city:W"), [2 + 1, 0]);
    }

    #[test]
    fn a_bonus_lists_every_number_of_kinds() {
        assert_unworkable(
            r#"mechanic = "variety-bonus", symbols = ["well", "crown"], bonus = [5]"#,
            "2 symbols",
        );
        assert_unworkable(
            r#"mechanic = "variety-bonus", symbols = ["well"], bonus = [5]"#,
            "two or more",
        );
    }
}

mod removal {
    use super::*;

    #[test]
    fn a_symbol_reaches_only_its_own_city_unless_it_reaches_the_tile() {
        let trial = Trial::of("royal-family");
        let turns = |tile| format!("R road 1,0 road:E; B {tile} 2,0 r90 remove=1,0");
        trial.refuses(
            "junction 0,0",
            &turns("princess-corner-gate"),
            "cannot reach Red's traveller at [1, 0]",
        );
        assert_eq!(trial.with_final_scoring().scores("junction 0,0", &turns("queen-gate")), [0, 0]);
    }

    #[test]
    fn farmers_strangers_and_empty_squares_are_out_of_reach() {
        let (trial, start) = (Trial::of("royal-family"), "road 0,0");
        trial.refuses(start, "R road 1,0 field:NNW; B queen-road 2,0 remove=1,0", "Red's farmer");
        trial.refuses(start, "R city 0,1 r180 city:S; B queen-road 1,0 remove=0,1", "Red's knight");
        trial.refuses(start, "B queen-road 1,0 remove=0,0", "no figure at [0, 0]");
        trial.refuses(
            start,
            "R road 1,0 road:E; B road 2,0 remove=1,0",
            "no rule sends a figure home",
        );
    }

    #[test]
    fn a_figure_may_follow_only_if_the_rule_says_so() {
        let turns = |tile| format!("R road 1,0 road:E; B {tile} 2,0 remove=1,0 road:E");
        let rule = r#"mechanic = "removal", symbol = "well", then_place = true"#;
        let trial = Trial::with_rule("royal-family", rule).with_final_scoring();
        trial.refuses("road 0,0", &turns("queen-road"), "after sending a figure home");
        assert_eq!(trial.scores("road 0,0", &turns("well-road")), [0, 3]);
    }
}

mod meeting_bonus {
    use super::*;

    #[test]
    fn the_meeple_of_this_turn_comes_too_late() {
        assert_eq!(
            Trial::of("royal-family").scores("king-across 0,0", "R queen-across 1,0 city:W"),
            [0, 0]
        );
    }

    #[test]
    fn joining_pays_for_the_kinds_beyond_the_richest_city() {
        let trial = Trial::of("royal-family");
        let scores =
            |start, joint| trial.scores(start, &format!("R city-across -1,0 city:E; B {joint}"));
        assert_eq!(scores("king-across 0,0; queen-across 2,0", "princess-across 1,0"), [6, 0]);
        let start = "king-across 0,0; queen-across 2,0; king-wide 3,0";
        assert_eq!(scores(start, "city-across 1,0"), [0, 0]);
        assert_eq!(scores(start, "princess-across 1,0"), [3, 0]);
    }

    #[test]
    fn the_majority_is_counted_after_a_removal() {
        let turns = "R city-across -1,0 city:E; B city-across 3,0 city:W; B princess-across 1,0 remove=-1,0";
        assert_eq!(
            Trial::of("royal-family").scores("king-across 0,0; city-across 2,0", turns),
            [0, 3]
        );
    }
}

mod placement_points {
    use super::*;

    #[test]
    fn the_player_scores_for_the_symbol_and_its_neighbours() {
        let rule = r#"mechanic = "placement-points", symbol = "well", points = 10, neighbour = 1"#;
        let (trial, start) =
            (Trial::with_rule("", rule), "cloister 0,0; cloister 0,1; cloister 0,2");
        assert_eq!(trial.scores(start, "B well-yard 1,0; R cloister 1,1"), [0, 12]);
    }
}

mod strength {
    use super::*;

    #[test]
    fn a_big_meeple_ties_with_two_and_there_is_only_one() {
        let trial = Trial::of("inns-and-cathedrals").with_final_scoring();
        let start = "cloister 0,1; cloister 2,1; cloister 4,1";
        let claims = "R road 0,0 road:E; R road 2,0 road:E; B road 4,0 figure=big road:E";
        assert_eq!(trial.scores(start, &format!("{claims}; R road 1,0; R road 3,0")), [5, 5]);
        trial.refuses(
            start,
            &format!("{claims}; B cloister 1,1 figure=big cloister"),
            "Blue has no big meeple left",
        );
    }

    #[test]
    fn a_figure_can_be_kept_to_some_features() {
        let rule = r#"mechanic = "strength", figure = "tower", strength = 3, features = ["city"]"#;
        Trial::with_rule("", rule).refuses(
            "road 0,0",
            "R road 1,0 figure=tower road:E",
            "no tower may stand on a road",
        );
    }

    #[test]
    fn a_neutral_figure_has_no_strength() {
        assert_unworkable(
            r#"mechanic = "strength", figure = "ghost", strength = 2"#,
            "a player's figure",
        );
    }
}

mod area_figure {
    use super::*;

    const THREE: &str = "cloister 0,0; cloister 1,0; cloister 0,1";

    #[test]
    fn farmers_and_the_figure_ignore_each_other() {
        let turns = "B cloister -1,0 field:NNW; R city 1,1 r90 figure=obelisk corner:NW";
        assert_eq!(Trial::of("obelisk").with_final_scoring().scores(THREE, turns), [5, 0]);
    }

    #[test]
    fn each_refusal_names_the_square_at_fault() {
        let trial = Trial::of("obelisk royal-family");
        trial.refuses(THREE, "R city 1,1 r90 figure=obelisk corner:NE", "[2, 1] is empty");
        trial.refuses(
            THREE,
            "R king-farmhouse 1,1 r180 figure=obelisk corner:NW",
            "two fields meet at the NW corner of the tile at [1, 1]",
        );
        trial.refuses(
            "cloister 0,0; city 1,0 r180; cloister 0,1",
            "R city 1,1 figure=obelisk corner:NW",
            "a city reaches",
        );
        trial.refuses(THREE, "R cloister 1,1 figure=obelisk field:NNW", "stands on a corner");
        trial.refuses(THREE, "R cloister 1,1 corner:NW", "not a corner");
    }

    #[test]
    fn a_block_that_is_full_already_scores_at_once_and_frees_the_figure() {
        let rule = r#"mechanic = "area-figure", figure = "tower", size = 2, tile = 3"#;
        let turns = "R city 1,1 r180 figure=tower corner:NW; B road 2,0 r90; R road 2,1 r90 figure=tower corner:NW";
        assert_eq!(Trial::with_rule("", rule).scores(THREE, turns), [24, 0]);
    }

    #[test]
    fn an_odd_block_lies_round_the_figures_tile() {
        let trial = Trial::with_rule("", r#"mechanic = "area-figure", figure = "tower", size = 3"#)
            .with_final_scoring();
        assert_eq!(trial.scores(THREE, "R city 2,0 figure=tower field:SSE"), [2, 0]);
        trial.refuses(THREE, "R city 2,0 figure=tower city:N", "no tower may stand on a city");
    }
}

mod landing {
    use super::*;

    #[test]
    fn no_figure_of_any_kind_is_placed_that_turn() {
        let (trial, start) =
            (Trial::of("dragon obelisk"), "cloister 0,0; cloister 1,0; cloister 0,1");
        trial.refuses(start, "R volcano 1,1 field:NNW", "no figure may be placed on this tile");
        trial.refuses(start, "R volcano 1,1 figure=obelisk corner:NW", "no figure may be placed");
    }

    #[test]
    fn the_latest_symbol_has_the_figure_even_among_the_start_tiles() {
        let turns = "R dragon-city 2,0 dragon=W";
        Trial::of("dragon").refuses(
            "volcano 0,0; volcano-city 1,0",
            &turns.replace('W', "EE"),
            "dead end after 1",
        );
        assert_eq!(Trial::of("dragon").scores("volcano 0,0; volcano-city 1,0", turns), [0, 0]);
    }
}

mod shield {
    use super::*;

    #[test]
    fn it_covers_its_own_tile_only() {
        let trial = Trial::of("dragon royal-family").with_final_scoring();
        let hunt = |turns| {
            trial.scores("volcano 0,0", &format!("{turns}; B dragon-city 0,3 r90 dragon=SSS"))
        };
        assert_eq!(hunt("R king-corner 0,1 r180; R city 0,2 city:N"), [0, 0]);
        assert_eq!(hunt("R king-across 0,1 city:E; R city-across 0,2 city:E"), [1, 0]);
    }

    #[test]
    fn it_can_cover_a_whole_feature() {
        let rule = r#"mechanic = "shield", symbol = "king", reach = "feature""#;
        let trial = Trial::with_rule("dragon royal-family", rule).with_final_scoring();
        let turns = "R king-corner 0,1 r180; R city 0,2 city:N; B dragon-city 0,3 r90 dragon=SSS";
        assert_eq!(trial.scores("volcano 0,0", turns), [2, 0]);
    }
}
