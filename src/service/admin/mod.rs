//! The operator's work: health, audits, backups, export, import and erasure.

pub mod audit;
pub mod backups;
pub mod erasure;
pub mod export;
pub mod health;
pub mod import;
pub mod mail_folder;
pub mod traces;
pub mod verify;
pub mod wiping;
pub mod withdrawal;
