//! The server's own key-value settings.

use super::error::Result;
use super::tx::{Tx, args};

impl Tx {
    pub async fn setting(&mut self, name: &str) -> Result<Option<String>> {
        self.optional_value("SELECT value FROM settings WHERE name = ?", args![name])
            .await
    }

    pub async fn put_setting(&mut self, name: &str, value: &str) -> Result<()> {
        self.run(
            "INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)",
            args![name, value],
        )
        .await
    }
}
