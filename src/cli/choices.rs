//! The words that flags take for the library's enums, each with its help.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::clients::Target;
use crate::kit::print::Pdf;
use crate::model::{Backs, Flip, Marks};
use crate::simulate::Strategy;

macro_rules! choices {
    ($($choice:ident { $($variant:ident $word:literal $($help:literal)?,)* })*) => {$(
        impl ValueEnum for $choice {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),*]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self {
                    $(Self::$variant => PossibleValue::new($word)$(.help($help))?,)*
                })
            }
        }
    )*};
}

choices! {
    Backs {
        None "none" "Fronts only",
        Duplex "duplex" "A page of backs after each page of fronts, to print on both sides",
        Fold "fold" "Fronts and backs on one page, to fold and glue",
    }
    Flip {
        Long "long" "The long edge",
        Short "short" "The short edge",
    }
    Marks {
        Front "front" "Beside the fronts",
        Back "back" "Beside the backs",
        Both "both" "On both sides",
        None "none" "No crop marks",
    }
    Pdf {
        Tiles "tiles",
        Figures "figures",
        Cards "cards",
        Rules "rules",
        Box "box",
        Making "making",
        Calibration "calibration",
        Swatches "swatches",
    }
    Strategy {
        Random "random" "Any legal move",
        Greedy "greedy" "The move that looks best this turn",
    }
    Target {
        Json "json" "Tiles, outlines, rules and pictures, for a client of your own",
        Atlas "atlas" "Texture pages for PixiJS and Phaser",
        Tiled "tiled" "A tileset and a sample map for the Tiled editor",
        Tts "tts" "A saved object for Tabletop Simulator",
        Jcz "jcz" "An add-on for JCloisterZone and FanCloisterZone",
    }
}
