//! The operator's work: health, audits, backups, export, import and erasure.

pub mod audit;
pub mod backups;
pub mod erasure;
pub mod export;
pub mod health;
pub mod import;
pub mod mail_folder;
pub mod purge;
pub mod purge_targets;
pub mod verify;
pub mod withdrawal;
