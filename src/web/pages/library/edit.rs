//! Reads a library's forms, with or without a file, as the edits that they ask for.

use std::collections::HashMap;

use axum::Form;
use axum::extract::{FromRequest, Request};
use axum::response::{IntoResponse, Response};

use crate::engine::board::file::At;
use crate::engine::editor::Record;
use crate::service::{AttachedFile, Edit, Error, ItemId, Result, Upload};
use crate::web::App;
use crate::web::multipart::{is_multipart, read_for_library};
use crate::web::pages::parts::FormFields;

/// More than any list of a scenario or a pack has.
const MOST_ROWS: usize = 1000;
const MOST_COLUMNS: usize = 50;

pub struct SentForm {
    pub fields: FormFields,
    pub file: Result<Option<Upload>>,
}

impl FromRequest<App> for SentForm {
    type Rejection = Response;

    async fn from_request(request: Request, app: &App) -> std::result::Result<Self, Response> {
        if is_multipart(&request) {
            let (fields, file) = read_for_library(request, app).await;
            return Ok(Self {
                fields: FormFields(fields),
                file,
            });
        }
        let Form(fields) = Form::from_request(request, app)
            .await
            .map_err(IntoResponse::into_response)?;
        Ok(Self {
            fields,
            file: Ok(None),
        })
    }
}

/// The name of the control in one row and column of a form.
pub fn cell(row: usize, column: usize) -> String {
    format!("{row}.{column}")
}

/// A form's rows as they were sent. A control with several picks is one value, with commas between.
pub fn records(fields: &FormFields) -> Vec<Record> {
    let mut cells = HashMap::<&str, Vec<&str>>::new();
    fields
        .0
        .iter()
        .for_each(|(name, value)| cells.entry(name).or_default().push(value));
    let record = |(row, name): (usize, &str)| {
        let values = (0..MOST_COLUMNS)
            .map_while(|column| Some(cells.get(cell(row, column).as_str())?.join(", ")));
        Record {
            name: name.to_owned(),
            values: values.collect(),
        }
    };
    fields
        .all("row")
        .take(MOST_ROWS)
        .enumerate()
        .map(record)
        .collect()
}

pub async fn edit(fields: &FormFields, file: Result<Option<Upload>>) -> Result<Edit> {
    let text = |name| fields.text(name).to_owned();
    let given = |name| Some(text(name)).filter(|it| !it.is_empty());
    let row_picture = |picture| -> Result<Edit> {
        let row = fields.number("row")? as usize;
        Ok(Edit::RowPicture {
            form: text("form"),
            row,
            key: text("face"),
            picture,
            seen: text("seen"),
        })
    };
    Ok(match fields.text("act") {
        "rename" => Edit::Rename(text("name")),
        "text" => Edit::Text {
            text: text("text"),
            seen: text("seen"),
        },
        "save" => Edit::Form {
            form: text("form"),
            records: records(fields),
            seen: text("seen"),
        },
        "row-picture" => row_picture(Some(picture(file).await?))?,
        "no-row-picture" => row_picture(None)?,
        "place" => Edit::Place {
            id: given("place"),
            name: text("name"),
            at: point(fields)?,
            values: records(fields).pop().unwrap_or_default().values,
        },
        "move" => Edit::MovePlace(text("place"), point(fields)?),
        "remove" => Edit::RemovePlace(text("place")),
        act @ ("join" | "part") => Edit::Join([text("place"), text("other")], act == "join"),
        "corner" => Edit::MoveCorner(fields.number("corner")? as usize, point(fields)?),
        "no-grid" => Edit::RemoveGrid,
        "picture" => Edit::BoardPicture(Some(picture(file).await?)),
        "no-picture" => Edit::BoardPicture(None),
        "board" => Edit::ReplaceBoard(given("lender").map(ItemId)),
        _ => return Err(file.err().unwrap_or_else(FormFields::no_act)),
    })
}

async fn picture(file: Result<Option<Upload>>) -> Result<AttachedFile> {
    file?
        .ok_or_else(|| Error::refused("Choose a picture first"))?
        .examine_picture()
        .await
}

/// The form has percentages, which are easier to type than shares.
fn point(fields: &FormFields) -> Result<At> {
    let share = |name| Some(fields.text(name).trim().parse::<f64>().ok()? / 100.0);
    let point = share("x")
        .zip(share("y"))
        .and_then(|(x, y)| vec![x, y].try_into().ok());
    point.ok_or_else(|| {
        Error::refused("Click where it is on the board, or give both percentages, from 0 to 100")
    })
}
