//! The board, connected features, turns and itemised scores. It names no expansion.

mod board;
mod decider;
mod deck;
mod dice;
mod example;
mod features;
mod footing;
mod hooks;
mod majority;
mod question;
mod rulebook;
mod sum;

mod placing;
mod record;
mod refusal;
mod scoring;
mod state;
mod turn;

pub use board::{Board, Laid};
pub use deck::Deck;
pub use example::play;
pub use features::{FeatureId, Part, Sieve};
pub use hooks::{Hooks, Role, Step};
pub use majority::Players;
pub use question::{Policy, Question};
pub use rulebook::Rulebook;
pub use sum::Sum;

pub use footing::{address_on, describe_figure};
pub use record::*;
pub use scoring::{Appraisal, Evidence, Rates};
pub use state::{Game, Piece};
pub use turn::Play;
