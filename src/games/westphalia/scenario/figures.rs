//! The plain numbers of a scenario. Each is checked against its range as it is read.

use crate::engine::within;
use crate::figures;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figures {
    pub pieces: Pieces,
    pub tracks: Tracks,
    pub diplomacy: Diplomacy,
    pub military: Military,
    pub resolution: Resolution,
    pub victory: Victory,
}

figures! {
    /// Rule 1.
    Pieces {
        units: "within::<1, 999, _>",
        prestige: "within::<0, 999, _>",
        /// The most units in one army.
        army: "within::<1, 99, _>",
        /// The most ships.
        fleet: "within::<0, 99, _>",
        goals_drawn: "within::<2, 12, _>",
    }
}

figures! {
    /// Rule 1.2: the top of both tracks, and where each starts.
    Tracks {
        top: "within::<1, 20, _>",
        tolerance: "within::<0, 20, _>",
        liberties: "within::<0, 20, _>",
    }
}

figures! {
    /// One line of the table in section 1.
    Start {
        units: "within::<0, 999, _>",
        debt: "within::<0, 999, _>",
        prestige: "within::<0, 999, _>",
        recruits: "within::<0, 99, _>",
    }
}

figures! {
    /// Rule 2.3: a debt of `from` or more grows by `add`.
    ArrearsRow {
        from: "within::<0, 999, _>",
        add: "within::<0, 99, _>",
    }
}

figures! {
    /// Section 2.
    Diplomacy {
        prestige_per_row: "within::<1, 99, _>",
        gold_prestige: "within::<0, 99, _>",
        gold_debt: "within::<0, 99, _>",
        cards_at_war: "within::<0, 9, _>",
        cards_at_peace: "within::<0, 9, _>",
        /// One ship in this many is lost, rounded up.
        ships_lost_one_in: "within::<1, 99, _>",
        /// The most unrest cards in one phase.
        unrest_cards: "within::<0, 9, _>",
        /// What each card costs Sweden and France.
        unrest_units: "within::<1, 9, _>",
        unrest_step: "within::<1, 9, _>",
    }
}

figures! {
    /// Section 4.
    Military {
        recatholicization_step: "within::<0, 9, _>",
        /// An army must have more units than this to claim.
        claim_cost: "within::<1, 9, _>",
        defence_factor: "within::<1, 9, _>",
        battle_prestige: "within::<0, 9, _>",
        battle_tolerance: "within::<0, 9, _>",
        retreat_toll: "within::<1, 9, _>",
    }
}

figures! {
    /// Section 5.
    Resolution {
        whole_area_bonus: "within::<0, 99, _>",
        /// The fewest territories that earn the bonus.
        whole_area_size: "within::<1, 3, _>",
        netherlands_majority: "within::<0, 99, _>",
        units_per_debt: "within::<1, 99, _>",
    }
}

figures! {
    /// Section 6: each power's debt must be below its figure.
    Victory {
        spain_debt: "within::<1, 999, _>",
        france_debt: "within::<1, 999, _>",
    }
}
