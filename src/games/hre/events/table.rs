//! The table of events.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Pirates,
    Huguenots,
    TurkishRaids,
    RussianWar,
    ItalianUprising,
    BalticWar,
    Famine,
    Plague,
    Riot,
    Revolt,
    Heresy,
    Death,
    Conversion,
    Boom,
}

impl Event {
    pub fn rolled(tens: u32, units: u32) -> Option<Self> {
        Some(match (tens, units) {
            (1, 1) => Self::Pirates,
            (1, 2) => Self::Huguenots,
            (1, 3) => Self::TurkishRaids,
            (1, 4) => Self::RussianWar,
            (1, 5) => Self::ItalianUprising,
            (1, 6) => Self::BalticWar,
            (2, _) => Self::Famine,
            (3, _) => Self::Plague,
            (4, 1) => Self::Riot,
            (4, 2) => Self::Revolt,
            (4, 3) => Self::Heresy,
            (4, 4) => Self::Death,
            (4, 5) => Self::Conversion,
            (4, 6) => Self::Boom,
            _ => return None,
        })
    }

    pub fn headline(self) -> &'static str {
        match self {
            Self::Pirates => "English pirates prey on Spain",
            Self::Huguenots => "England aids the Huguenots",
            Self::TurkishRaids => "Turkish raids",
            Self::RussianWar => "Sweden is at war with Russia",
            Self::ItalianUprising => "Italy rises",
            Self::BalticWar => "War in the Baltic",
            Self::Famine => "Famine",
            Self::Plague => "Plague",
            Self::Riot => "Troops riot",
            Self::Revolt => "Conquered lands revolt",
            Self::Heresy => "Heresy stirs in conquered lands",
            Self::Death => "A leader dies",
            Self::Conversion => "A wave of conversion",
            Self::Boom => "Trade booms",
        }
    }
}
