//! Colours and densities for painting, read from a theme file.

use serde::Deserialize;
use serde::de::{Deserializer, Error as _};
use toml::Spanned;

use crate::base::code::Code;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::embedded::{self, THEMES};
use crate::base::wording;
use crate::model::Look;
use crate::scene::{Colour, Stroke};

/// It gives the keys that any other theme leaves out, unless that one says what it extends.
const BASE: &str = "classic";
const PAINTED: [&str; 2] = ["storybook", "watercolour"];

/// Which painter draws the tiles. A theme has the style of the bundled one that it extends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    #[default]
    Flat,
    Painted,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pictures {
    #[default]
    Colour,
    Outline,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ThemeFile {
    extends: Option<Spanned<String>>,
    pictures: Option<Pictures>,
    line_width: Option<Spanned<f64>>,
    houses: Option<Spanned<f64>>,
    plants: Option<Spanned<f64>>,
    clouds: Option<Spanned<f64>>,
    brushwork: Option<Spanned<f64>>,
    speckle: Option<Spanned<f64>>,
    #[serde(default)]
    colours: WrittenColours,
}

#[derive(Clone, Debug, Default)]
pub struct Theme {
    pub style: Style,
    pub pictures: Pictures,
    pub line_width: f64,
    pub houses: f64,
    pub plants: f64,
    pub clouds: f64,
    pub brushwork: f64,
    pub speckle: f64,
    pub colours: Colours,
    /// The colours of field, city and road before they were matched to swatches.
    pub(super) unmatched: Option<[Colour; 3]>,
}

/// One colour or several.
#[derive(Clone, Debug)]
pub struct Palette(Vec<Colour>);

impl Palette {
    /// Wraps round, so any number picks a colour.
    pub fn get(&self, index: usize) -> Colour {
        self.0.get(index % self.0.len().max(1)).copied().unwrap_or(Colour::BLACK)
    }
}

struct Written(Colour);

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        let fault = || D::Error::custom(format!("`{text}` is not a colour such as \"#8fb04c\""));
        Colour::parse(&text).map(Self).ok_or_else(fault)
    }
}

macro_rules! colours {
    (single: $($single:ident)*; lists: $($list:ident)*; looks: $($look:ident = $variant:ident)*) => {
        #[derive(Clone, Debug)]
        pub struct Colours {
            $(pub $single: Colour,)*
            $(pub $list: Palette,)*
            $($look: Option<Colour>,)*
        }

        #[derive(Default, Deserialize)]
        #[serde(deny_unknown_fields)]
        struct WrittenColours {
            $($single: Option<Written>,)*
            $($list: Option<Vec<Written>>,)*
            $($look: Option<Written>,)*
        }

        impl Default for Colours {
            fn default() -> Self {
                Self { $($single: Colour::BLACK,)* $($list: Palette(Vec::new()),)* $($look: None,)* }
            }
        }

        impl Colours {
            /// `None` when the theme leaves it to follow from its other colours.
            pub fn of_look(&self, look: Look) -> Option<Colour> {
                match look {
                    $(Look::$variant => self.$look,)*
                    Look::Ground => None,
                }
            }

            fn overlay(&mut self, written: WrittenColours) {
                $(self.$look = written.$look.map(|written| written.0).or(self.$look);)*
                $(if let Some(Written(colour)) = written.$single {
                    self.$single = colour;
                })*
                $(if let Some(list) = written.$list.filter(|list| !list.is_empty()) {
                    self.$list = Palette(list.into_iter().map(|written| written.0).collect());
                })*
            }
        }
    };
}

colours! {
    single: ink shade shadow grass grass_light grass_dark tuft hedge wood road verge water ripple
        bank ground cobble lane stone slate thatch gold opening back back_dark
        ground_light ground_dark water_dark;
    lists: flowers leaves crops plaster roofs tower_roofs;
    looks: forest = Forest sea = Sea mountain = Mountain railway = Railway track = Track
}

impl Theme {
    /// `None` when no bundled theme has this name.
    pub fn bundled(name: &str) -> Option<Self> {
        let text = embedded::template(&format!("themes/{name}.toml"))?;
        let base = if name == BASE { Self::default() } else { Self::bundled(BASE)? };
        let style = if PAINTED.contains(&name) { Style::Painted } else { Style::Flat };
        Some(Self { style, ..base.overlaid(toml::from_str(text).ok()?) })
    }

    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let file = crate::base::decode::decode(name, bytes)?;
        let fault = |range, message: String, help: String| {
            Diagnostic::error(Code::BadTheme, &Span { file: file.clone(), range }, message, help)
        };
        let written: ThemeFile = toml::from_str(&file.text).map_err(|why| {
            let help = "Compare it with a bundled theme: `bastide list themes`.";
            fault(why.span().unwrap_or(0..0), why.message().to_owned(), help.into())
        })?;
        for (number, most) in [
            (&written.line_width, 4.0),
            (&written.houses, 1.0),
            (&written.plants, 1.0),
            (&written.clouds, 4.0),
            (&written.brushwork, 4.0),
            (&written.speckle, 4.0),
        ] {
            if let Some(number) = number.as_ref().filter(|n| !(0.0..=most).contains(n.get_ref())) {
                let message = format!("{} is out of range", number.get_ref());
                return Err(fault(
                    number.span(),
                    message,
                    format!("Use a number from 0 to {most}."),
                ));
            }
        }
        let (base, range) =
            written.extends.as_ref().map_or((BASE, 0..0), |e| (e.get_ref(), e.span()));
        let unknown = || {
            let help = format!("Use one of {}.", wording::list(THEMES, "or"));
            fault(range, format!("there is no bundled theme `{base}`"), help)
        };
        Ok(Self::bundled(base).ok_or_else(unknown)?.overlaid(written))
    }

    fn overlaid(mut self, file: ThemeFile) -> Self {
        self.pictures = file.pictures.unwrap_or(self.pictures);
        self.line_width = file.line_width.map_or(self.line_width, Spanned::into_inner);
        self.houses = file.houses.map_or(self.houses, Spanned::into_inner);
        self.plants = file.plants.map_or(self.plants, Spanned::into_inner);
        self.clouds = file.clouds.map_or(self.clouds, Spanned::into_inner);
        self.brushwork = file.brushwork.map_or(self.brushwork, Spanned::into_inner);
        self.speckle = file.speckle.map_or(self.speckle, Spanned::into_inner);
        self.colours.overlay(file.colours);
        self
    }

    /// Whether it is meant for colouring in, or for saving ink.
    pub fn is_outlined(&self) -> bool {
        self.pictures == Pictures::Outline
    }

    /// An outline, `width` wide in the default theme.
    pub fn ink(&self, width: f64) -> Option<Stroke> {
        Some(Stroke::round(self.colours.ink, width * self.line_width))
    }

    /// A colour turned away from the light by `amount`, or towards it when that is negative.
    pub fn shaded(&self, colour: Colour, amount: f64) -> Colour {
        let shade = self.colours.shade;
        let towards = if amount < 0.0 { Colour::rgb(0xfff6d8) } else { shade };
        colour.mixed(towards, amount.abs() * f64::from(shade.a) / 255.0)
    }
}
