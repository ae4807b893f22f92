//! The mechanics that a rule can pick, and their parameters.

use super::words::worded;

worded! {
    /// In the order in which their rules act within a step of a turn.
    pub enum Mechanic {
        FeaturePoints = "feature-points",
        ChangedRate = "changed-rate",
        FarmsByCity = "farms-by-city",
        SymbolPoints = "symbol-points",
        VarietyBonus = "variety-bonus",
        RiverCourse = "river-course",
        Removal = "removal",
        MeetingBonus = "meeting-bonus",
        PlacementPoints = "placement-points",
        Strength = "strength",
        AreaFigure = "area-figure",
        Visitor = "visitor",
        Crossing = "ferry",
        Landing = "landing",
        Roaming = "roaming",
        Shield = "shield",
        /// A rule that is written in the rule language, and so names no mechanic.
        Sentence = "sentence",
        Reminder = "reminder",
    }
}

worded! {
    pub enum Param {
        Bonus = "bonus",
        BonusAtEnd = "bonus_at_end",
        City = "city",
        Features = "features",
        Figure = "figure",
        Neighbour = "neighbour",
        Option = "option",
        Pennant = "pennant",
        PennantAtEnd = "pennant_at_end",
        Points = "points",
        PointsAtEnd = "points_at_end",
        Reach = "reach",
        Size = "size",
        Steps = "steps",
        Strength = "strength",
        Symbol = "symbol",
        Symbols = "symbols",
        ThenPlace = "then_place",
        Tile = "tile",
        TileAtEnd = "tile_at_end",
        Token = "token",
        UpToTiles = "up_to_tiles",
    }
}
