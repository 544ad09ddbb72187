//! The host's pictures that one reader may see.

use crate::engine::Digest;

/// By default there are none, and a board is drawn as a diagram.
#[derive(Clone, Debug, Default)]
pub struct Pictures {
    /// The address under which each is served, by its hash.
    pub folder: String,
    pub held: Vec<Digest>,
}

impl Pictures {
    pub fn address(&self, picture: Option<Digest>) -> Option<String> {
        let picture = picture.filter(|it| self.held.contains(it))?;
        Some(format!("{}/{picture}", self.folder))
    }
}
