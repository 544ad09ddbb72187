//! The states, each of which is a card (rule 1.3).

use serde::{Deserialize, Serialize};

use super::{Card, Faith, Leader, Places, Power};

/// What is printed on a card.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CardInfo {
    pub id: String,
    pub name: String,
    /// A mixed card has two, and the imperial crown none.
    pub faiths: Vec<Faith>,
    pub value: u32,
    pub income: Income,
    pub provinces: Places,
    pub elector: bool,
    /// For whom it is printed, and how.
    pub owner: Option<(Party, Tenure)>,
    pub pro: Vec<Party>,
    pub anti: Vec<Party>,
    /// The card with which it is sold (rule 4.3). The head of a group names itself.
    pub group: Option<Card>,
    /// For a minor state that has units of its own, its name in a position.
    pub army: Option<String>,
}

/// 3.1
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Income {
    #[default]
    Full,
    /// Halved for any but the original owner.
    Quoted,
    /// In brackets.
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tenure {
    Reserve,
    Hereditary,
    /// Printed as controlled or influenced.
    Held,
}

/// Whom a card is printed for or against (rule 4.4).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    Power(Power),
    Emperor,
    Catholics,
    Protestants,
    /// Not the emperor, Spain or an ally of either.
    Rebels,
    ControllerOf(Card),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Independent,
    Conquered(Power),
    Influenced(Power),
    Controlled(Power),
    /// To a mercenary leader (rule 3.4).
    Ceded(Leader),
    /// Out of the game (event 16).
    Removed,
}

impl Status {
    /// 1.3: to hold a card is to influence or control it.
    pub fn holder(self) -> Option<Power> {
        match self {
            Self::Influenced(power) | Self::Controlled(power) => Some(power),
            _ => None,
        }
    }

    pub fn controller(self) -> Option<Power> {
        match self {
            Self::Controlled(power) => Some(power),
            _ => None,
        }
    }
}

impl CardInfo {
    /// The power whose reserve or hereditary card this is.
    pub fn home_of(&self) -> Option<Power> {
        match self.owner {
            Some((Party::Power(power), Tenure::Reserve | Tenure::Hereditary)) => Some(power),
            _ => None,
        }
    }

    pub fn is_printed_for(&self, power: Power) -> bool {
        self.owner
            .is_some_and(|(owner, _)| owner == Party::Power(power))
    }

    pub fn is_reserve(&self) -> bool {
        matches!(self.owner, Some((_, Tenure::Reserve)))
    }
}

macro_rules! landmarks {
    ($($card:ident),*) => {
        /// The cards that a rule names. Every scenario must have them.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Landmarks {
            $(pub $card: Card,)*
        }

        impl Landmarks {
            pub(super) fn find<E>(card: impl Fn(&str) -> Result<Card, E>) -> Result<Self, E> {
                Ok(Self { $($card: card(&stringify!($card).replace('_', "-"))?,)* })
            }
        }
    };
}

landmarks! {
    austrian_hungary, bohemia, brandenburg, denmark, france, halberstadt, hansa, hre, milan,
    nurnberg, poland, savoy, saxony_duchy, saxony_electorate, spain, spanish_netherlands, sweden,
    swiss, transylvania, turkey, united_provinces, valtelline, venice
}
