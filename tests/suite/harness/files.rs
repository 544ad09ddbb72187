//! Sample files, and sending them with a message.

use reqwest::Method;
use reqwest::multipart::{Form, Part};

use super::{Reply, Table};

/// One of `tests/files/`.
pub fn sample(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A file whose stated type is a lie, since the server must not ask.
pub fn file_part(name: &str, bytes: Vec<u8>) -> Part {
    let part = Part::bytes(bytes).file_name(name.to_owned());
    part.mime_str("text/html").unwrap()
}

impl Table {
    /// Sends a file with no words through the API. An empty `to` is the public thread.
    pub async fn attach(&self, from: &str, to: &str, name: &str, bytes: Vec<u8>) -> Reply {
        let form = Form::new().text("to", to.to_owned());
        self.write_form(from, form.part("file", file_part(name, bytes)))
            .await
    }

    pub async fn write_form(&self, from: &str, form: Form) -> Reply {
        let path = self.api("/messages");
        Reply::to(
            self.client(from)
                .request(Method::POST, &path)
                .multipart(form),
        )
        .await
    }
}
