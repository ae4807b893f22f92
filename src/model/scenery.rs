//! What is drawn on tiles only to please the eye.

/// A kind of scenery.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scenery {
    Trees,
    Bushes,
    Rocks,
    Flowers,
    Crops,
    Orchards,
    Sheep,
    Ponds,
    Wells,
}
