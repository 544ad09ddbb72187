//! The operator's work: health, audits, backups, export, import and erasure. Calls the store and the
//! write path, and is what `cli` calls.

pub(super) mod audit;
pub mod backups;
pub(super) mod erasure;
pub(super) mod export;
pub(super) mod health;
pub(super) mod import;
pub(super) mod mail_folder;
pub(super) mod operator;
pub(super) mod purge;
pub(super) mod purge_targets;
pub(super) mod verify;
pub(super) mod withdrawal;

pub use audit::{all_games, audit};
pub use erasure::{forget, forget_address, player_in, remove_game};
pub use export::export_with_secrets;
pub use import::import;
pub use operator::operator_link;

pub(crate) use audit::audit_file;
pub(crate) use export::export;
pub(crate) use operator::{BarredPlayer, DiskState, LINK_LIFE, Operator};
pub(super) use purge_targets::PurgeTargets;
