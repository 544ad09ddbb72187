//! A browser without JavaScript: it keeps cookies, and fills in and sends forms.

use reqwest::multipart;
use scraper::{ElementRef, Html, Selector};

use super::{Client, Reply, file_part};

/// A browser with no JavaScript: it keeps its cookie, follows redirects and sends forms.
pub struct Browser {
    http: reqwest::Client,
    base: String,
}

pub struct Page {
    pub status: u16,
    pub path: String,
    pub query: String,
    pub html: String,
}

/// A form as it would be sent if nothing were changed.
#[derive(Clone)]
pub struct Form {
    action: String,
    multipart: bool,
    fields: Vec<(String, String)>,
    /// Its field, its name and its contents.
    file: Option<(&'static str, String, Vec<u8>)>,
}

impl Browser {
    /// Signed in as `client`, if that has a token.
    pub fn new(client: &Client) -> Self {
        let jar = reqwest::cookie::Jar::default();
        if let Some(token) = &client.token {
            jar.add_cookie_str(
                &format!("chancery={token}; Path=/"),
                &client.base.parse().unwrap(),
            );
        }
        let http = super::client::http().cookie_provider(jar.into());
        Self {
            http: http.build().unwrap(),
            base: client.base.clone(),
        }
    }

    pub async fn open(&self, path: &str) -> Page {
        load(self.http.get(self.url(path))).await
    }

    pub async fn send(&self, form: &Form) -> Page {
        let request = self
            .http
            .post(self.url(&form.action))
            .header("origin", &self.base);
        let fields = form.fields.iter().cloned();
        load(match form.multipart {
            true => {
                let mut body = fields.fold(multipart::Form::new(), |body, (name, value)| {
                    body.text(name, value)
                });
                if let Some((field, name, bytes)) = &form.file {
                    body = body.part(*field, file_part(name, bytes.clone()));
                }
                request.multipart(body)
            }
            false => request.form(&form.fields),
        })
        .await
    }

    fn url(&self, path: &str) -> String {
        format!("{}{}", self.base, path.trim_start_matches(&self.base))
    }
}

async fn load(request: reqwest::RequestBuilder) -> Page {
    let response = request.send().await.unwrap();
    Page {
        status: response.status().as_u16(),
        path: response.url().path().to_owned(),
        query: response.url().query().unwrap_or_default().to_owned(),
        html: response.text().await.unwrap(),
    }
}

fn selector(css: &str) -> Selector {
    Selector::parse(css).unwrap()
}

fn words(element: ElementRef) -> String {
    let text: String = element.text().collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Page {
    fn each<T>(&self, css: &str, read: impl Fn(ElementRef) -> Option<T>) -> Vec<T> {
        Html::parse_document(&self.html)
            .select(&selector(css))
            .filter_map(read)
            .collect()
    }

    /// The text of all that matches.
    pub fn text(&self, css: &str) -> String {
        self.each(css, |element| Some(words(element))).join(" | ")
    }

    pub fn attributes(&self, css: &str, name: &str) -> Vec<String> {
        self.each(css, |element| element.attr(name).map(str::to_owned))
    }

    /// The first form with a button that says `label`.
    #[track_caller]
    pub fn form(&self, label: &str) -> Form {
        let forms = self.each("form", |form| {
            let buttons = selector("button");
            let button = form
                .select(&buttons)
                .find(|&button| words(button).contains(label))?;
            let controls = selector("input, select, textarea");
            let fields = form.select(&controls).chain([button]).filter_map(field);
            Some(Form {
                action: button
                    .attr("formaction")
                    .or(form.attr("action"))
                    .unwrap_or(&self.path)
                    .to_owned(),
                multipart: form.attr("enctype") == Some("multipart/form-data"),
                fields: fields.collect(),
                file: None,
            })
        });
        let found = forms.into_iter().next();
        found.unwrap_or_else(|| panic!("no button “{label}” among: {}", self.text("button")))
    }
}

impl From<Reply> for Page {
    fn from(reply: Reply) -> Self {
        Self {
            status: reply.status,
            path: String::new(),
            query: String::new(),
            html: reply.text(),
        }
    }
}

fn field(control: ElementRef) -> Option<(String, String)> {
    let value = match (control.value().name(), control.attr("type")) {
        ("textarea", _) => control.text().collect(),
        ("select", _) => {
            let first = |css| control.select(&selector(css)).next();
            let option = first("option[selected]").or_else(|| first("option"))?;
            option
                .attr("value")
                .map_or_else(|| words(option), str::to_owned)
        }
        (_, Some("file")) => return None,
        (_, Some("radio" | "checkbox")) => control
            .attr("checked")
            .and(control.attr("value").or(Some("on")))?
            .to_owned(),
        _ => control.attr("value").unwrap_or_default().to_owned(),
    };
    Some((control.attr("name")?.to_owned(), value))
}

impl Form {
    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.fields.retain(|(other, _)| other != name);
        self.and(name, value)
    }

    /// Ticks one more box of a group.
    pub fn and(mut self, name: &str, value: &str) -> Self {
        self.fields.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn with_file(mut self, name: &str, bytes: Vec<u8>) -> Self {
        self.file = Some(("file", name.to_owned(), bytes));
        self
    }

    pub fn with_scenario(mut self, text: &str) -> Self {
        self.file = Some(("scenario", "mine.toml".to_owned(), text.into()));
        self
    }

    pub fn value(&self, name: &str) -> &str {
        let found = self.fields.iter().find(|(other, _)| other == name);
        found.map_or("", |(_, value)| value)
    }
}

/// A page without its idempotency keys, which differ on each fetch.
pub fn without_form_keys(page: &str) -> String {
    let mut parts = page.split("name=\"key\" value=\"");
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |kept, part| kept + part.split_once('"').unwrap().1)
}
