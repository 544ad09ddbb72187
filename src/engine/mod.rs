//! What all games share: the rules trait, prompts, events, dice, replay and case files.
//!
//! Everything here is pure. It knows no one game, and no I/O, clock or async.
//! Start at [`Rules`] and [`View`], which a game implements, then read [`Game`], which the
//! service drives.

mod article;
mod blank;
pub mod bot;
pub mod case;
mod context;
mod corrections;
mod deal;
mod dice;
pub mod drawing;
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
pub mod offers;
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

pub use article::{Article, ArticleKind};
pub use blank::is_blank;
pub use context::Context;
pub use corrections::{Correction, InForce};
pub use deal::{Deal, Deals, Effect, Offer, Term};
pub use dice::{Chance, Dice, Digest, Roll, Secret, Seed};
pub use event::{Event, Tone};
pub use figures::within;
pub use file_error::FileError;
pub use file_text::{FileText, MAX_FILE_BYTES, decode};
pub use game::{Applied, Ending, Game};
pub use ids::{Id, MAX_IDS, Per, PerFixed, Set};
pub use journal::{Author, Entry, Link};
pub use lexicon::{Lexicon, nearest};
pub use marks::Sign;
pub use orders::{MAX_LINE_CHARS, MAX_LINES};
pub use position::{Position, Value};
pub use prompt::{Answer, Choice, Field, FieldKind, Need, Prompt};
pub use prose::{Prose, Span, count, list};
pub use readiness::Readiness;
pub use refusal::{Refusal, Rule};
pub use report::Report;
pub use rules::{About, BadSetting, HostOption, Options, Progress, Rules, Setup};
pub use ruleset::{Kind, Ruleset};
pub use seat::{Audience, Seat, SeatInfo, Seats, Viewer};
pub use spelling::{QUOTES, fold, is_printable, plain_name, without_umlauts, words_of};
pub use table::{Column, Panel, Table, or_dash, sentences};
pub use table_rules::{Edition, TableRules};
pub use view::{Annex, Awaited, Phase, View};
pub use withdrawal::{Blanks, SealedText};
pub use words::Words;
