//! What every chapter builds its prompts from.

/// Whether a prompt needs its notes. Odds are slow to work out, and a random bot reads none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Full,
    Bare,
}
