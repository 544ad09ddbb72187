//! The corrections to this game's rules (`docs/corrections.md`).

use crate::engine::Correction;

pub const ALL: &[(u32, Correction)] = &[
    (2, Correction::SIGNS),
    (2, Correction::PLACE_NAMES),
    (2, FREED_BY_ENTRY),
    (2, LIMITS_BIND),
    (2, SHIPPING),
    (2, SIEGES_END),
    (2, PROVINCE_SHARES),
    (2, EVENTS_BY_PROVINCE),
    (2, HUGUENOTS),
    (2, MARAUDERS),
    (2, FORTRESS_FIRE),
    (2, TERCIOS),
    (2, MINOR_STATES),
    (2, MANSFELD),
    (2, GERMAN_STATES),
    (2, VOTES_FIRST),
    (2, NATIONAL_UNITS),
];

pub const FREED_BY_ENTRY: Correction = Correction {
    name: "freed-by-entry",
    sentence: "Sweden and France are freed by a hostile army that enters, on any step of its \
        march, and not by a purchase. While Sweden is bound, its allies’ land is closed to it.",
};

pub const LIMITS_BIND: Correction = Correction {
    name: "limits-bind",
    sentence: "A limit on entering or attacking also binds retreats, fleets, interceptions and \
        marauders.",
};

pub const SHIPPING: Correction = Correction {
    name: "shipping",
    sentence: "Units are shipped only with a leader who could march with them, and a hostile \
        landing costs 1 more point.",
};

pub const SIEGES_END: Correction = Correction {
    name: "sieges-end",
    sentence: "Whatever ends a hostility ends its sieges and occupations.",
};

pub const PROVINCE_SHARES: Correction = Correction {
    name: "province-shares",
    sentence: "A looted province costs only its own share of its card, and a card’s garrisons \
        add up to its value.",
};

pub const EVENTS_BY_PROVINCE: Correction = Correction {
    name: "events-by-province",
    sentence: "Famine and plague strike a province once, whoever stands in it. They, revolt and \
        heresy count any taken province as conquered.",
};

pub const HUGUENOTS: Correction = Correction {
    name: "huguenots",
    sentence: "France chooses what it loses to the Huguenots.",
};

pub const MARAUDERS: Correction = Correction {
    name: "marauders",
    sentence: "Marauders go where a province pays most, and never retreat.",
};

pub const FORTRESS_FIRE: Correction = Correction {
    name: "fortress-fire",
    sentence: "In a storm the defenders’ heavy artillery fires again with the other defenders.",
};

pub const TERCIOS: Correction = Correction {
    name: "tercios",
    sentence: "A tercio is gone for good only if it falls in combat.",
};

pub const MINOR_STATES: Correction = Correction {
    name: "minor-states",
    sentence: "Denmark and the United Provinces cannot be upgraded on turn 1, and a state whose \
        units return free gets its leader back too.",
};

pub const MANSFELD: Correction = Correction {
    name: "mansfeld",
    sentence: "A mercenary leader who is hired anew demands his card anew, from the Palatine too.",
};

pub const GERMAN_STATES: Correction = Correction {
    name: "german-states",
    sentence: "The attacker of Nürnberg pays double only for German states.",
};

pub const VOTES_FIRST: Correction = Correction {
    name: "votes-first",
    sentence: "An elector that is traded during talks votes for its giver in that turn.",
};

pub const NATIONAL_UNITS: Correction = Correction {
    name: "national-units",
    sentence: "Allies can exchange national units too.",
};
