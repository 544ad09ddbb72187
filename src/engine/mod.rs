//! What all games share: the rules trait, prompts, events, dice, replay and case files.
//!
//! Everything here is pure. It knows no one game, and no I/O, clock or async.
//! Start at [`Rules`] and [`View`], which a game implements, then read [`Game`], which the
//! service drives.

mod about;
mod article;
mod blank;
pub mod bot;
pub mod case;
mod context;
mod corrections;
mod deal;
mod dice;
pub(crate) mod drawing;
mod event;
mod figures;
mod file_error;
mod file_text;
mod game;
mod history;
mod ids;
mod journal;
mod lexicon;
mod marks;
mod news;
pub(crate) mod offers;
mod orders;
mod position;
mod prompt;
mod prose;
mod readiness;
mod refusal;
mod report;
mod rules;
mod ruleset;
mod seat;
mod seat_info;
mod shipped;
pub mod simulate;
mod spelling;
pub mod standing;
mod standing_answers;
mod table;
mod table_rules;
mod undo;
mod view;
mod withdrawal;
mod words;

// For the tests, the benchmark and the fuzzers.
pub use about::About;
pub use article::{Article, ArticleKind};
pub use context::Context;
pub use corrections::{Correction, InForce};
pub use deal::{Deals, Offer};
pub use dice::{Chance, Digest, Roll, Secret, Seed};
pub use event::{Event, Tone};
pub use file_error::FileError;
pub use file_text::FileText;
pub use game::{Applied, Game};
pub use journal::{Author, Entry, Link};
pub use orders::in_words;
pub use position::{Position, Value};
pub use prompt::{Answer, FieldKind, Need, Prompt};
pub use prose::{Prose, Span};
pub use refusal::{Refusal, Rule};
pub use rules::{Options, Progress, Rules};
pub use ruleset::{Kind, Ruleset};
pub use seat::{Audience, Seat, Seats, Viewer};
pub use seat_info::{Arms, SeatInfo};
pub use table::Panel;
pub use view::{Awaited, Phase, TablePage, View};
pub use words::Words;

pub(crate) use blank::is_blank;
pub(crate) use deal::{Deal, Effect, Term};
pub(crate) use dice::Dice;
pub(crate) use figures::within;
pub(crate) use file_text::{MAX_FILE_BYTES, decode};
pub(crate) use game::Ending;
pub(crate) use ids::{Id, MAX_IDS, Per, PerFixed, Set, variants};
pub(crate) use lexicon::{Lexicon, nearest};
pub(crate) use marks::Sign;
pub(crate) use prompt::{Choice, Field, FromNowOn};
pub(crate) use prose::{count, list};
pub(crate) use readiness::Readiness;
pub(crate) use report::Report;
pub(crate) use rules::{BadSetting, HostOption, Setup};
pub(crate) use shipped::{Shipped, overlaid};
pub(crate) use spelling::{QUOTES, fold, is_printable, plain_name, without_umlauts, words_of};
pub(crate) use table::{Column, Table, or_dash, sentences};
pub(crate) use table_rules::{Edition, SealedText, TableRules};
pub(crate) use withdrawal::Blanks;
pub(crate) use words::MAX_LINE_CHARS;
