//! The addresses that more than one part of the server links to.

use crate::office::{GameId, Key};

pub fn game(id: &GameId) -> String {
    format!("/games/{id}")
}

pub fn report(id: &GameId, number: u32) -> String {
    format!("/games/{id}/reports/{number}")
}

/// The map as a report shows it.
pub fn report_png(id: &GameId, number: u32) -> String {
    format!("/games/{id}/map.png?report={number}")
}

pub fn invitation(code: &Key) -> String {
    format!("/invitations/{}", code.expose())
}

/// A personal link.
pub fn sign_in(key: &Key) -> String {
    format!("/sign-in/{}", key.expose())
}
