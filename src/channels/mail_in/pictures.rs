//! Tells inline pictures that the sender chose to send from those in a signature or a quotation.

use std::collections::{BTreeMap, BTreeSet};

use mail_parser::{Message, MimeHeaders, PartType};
use percent_encoding::percent_decode_str;

use super::own_text::OwnText;
use super::quotes::LineSource;
use super::signature::{TextPart, is_delimiter};
use super::small_talk::SenderNames;
use super::{Mail, RepliedTo, html, mail};
use crate::engine::Refusal;

/// A logo is smaller than this, and a photo is one wherever its writer put it.
const LOGO_BYTES: usize = 300 * 1024;
/// A picture that is shown no wider is a logo.
const LOGO_WIDTH: u32 = 200;
const SIGNATURE_LINES: usize = 12;
/// A picture stands in the text as this character plus the number of its part. It is for private use.
const FIRST_MARK: u32 = 0xf_0000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PicturePlace {
    Own,
    Signature,
    Quotation,
}

/// The place of each part that the mail shows within its text.
pub fn places(mail: &Mail, replied_to: &RepliedTo) -> Result<BTreeMap<u32, PicturePlace>, Refusal> {
    let mut places = BTreeMap::new();
    if !mail.has_pictures() {
        return Ok(places);
    }
    let (message, names) = (mail.message(), &replied_to.names(mail));
    let (text, logos) = with_marks(message)?;
    if !text.chars().any(|c| number(c).is_some()) {
        return Ok(places);
    }
    let own_text = OwnText::of(&text, mail, replied_to, names)?;
    for (at, piece) in own_text.pieces.iter().enumerate() {
        let ids = BTreeSet::from_iter(piece.text.chars().filter_map(number));
        for (id, part) in ids
            .into_iter()
            .filter_map(|id| Some((id, message.part(id)?)))
        {
            let name = part.attachment_name().unwrap_or_default().to_lowercase();
            // In plain text, Apple Mail sends our map back between two parts of the quotation.
            let is_our_map = || {
                let above = own_text.pieces[..at]
                    .iter()
                    .rfind(|it| !it.text.trim().is_empty());
                name == "map.png" && above.is_some_and(|it| it.source == LineSource::Quotation)
            };
            let is_logo = || {
                logos.contains(&id)
                    || name.contains("logo")
                    || is_in_signature(&own_text, at, names)
            };
            let place = match piece.is_own() && !is_our_map() {
                false => PicturePlace::Quotation,
                true if part.len() < LOGO_BYTES && is_logo() => PicturePlace::Signature,
                true => PicturePlace::Own,
            };
            let known = places.entry(id).or_insert(place);
            *known = place.min(*known);
        }
    }
    Ok(places)
}

/// The mail's text with a mark for each picture, and the pictures that its HTML sets as logos.
fn with_marks(message: &Message) -> Result<(String, Vec<u32>), Refusal> {
    let (mut text, mut logos, mut in_signature) = (String::new(), Vec::new(), false);
    let mut replace = |name: &str, attributes: &str| {
        let lower = attributes.to_ascii_lowercase();
        let id = name
            .eq_ignore_ascii_case("img")
            .then(|| shown_part(message, attributes, &lower))
            .flatten();
        in_signature |= lower.contains("signature");
        logos.extend(id.filter(|_| in_signature || lower.contains("logo") || is_narrow(&lower)));
        id.map(|id| format!("<br>{}<br>", mark(id)))
    };
    let bodies = if message.html_body.is_empty() {
        &message.text_body
    } else {
        &message.html_body
    };
    for (&id, part) in bodies
        .iter()
        .filter_map(|id| Some((id, message.part(*id)?)))
    {
        text += &match &part.body {
            _ if part.is_text() && text.len() + part.len() > mail::MAX_TEXT_BYTES => break,
            PartType::Html(markup) => html::to_text_with(markup, &mut replace)?,
            PartType::Text(plain) => mail::plain_text(part, plain),
            _ => mark(id),
        };
        text.push('\n');
    }
    Ok((text, logos))
}

fn mark(part: u32) -> String {
    char::from_u32(FIRST_MARK + part).into_iter().collect()
}

fn number(mark: char) -> Option<u32> {
    u32::from(mark).checked_sub(FIRST_MARK)
}

/// The part that an `<img>` names by `cid:` (RFC 2392).
fn shown_part(message: &Message, attributes: &str, lower: &str) -> Option<u32> {
    let url = &attributes[lower.find("cid:")? + "cid:".len()..];
    let id = percent_decode_str(url.split(['"', '\'', ' ', '>']).next()?)
        .decode_utf8()
        .ok()?;
    let found = message
        .parts
        .iter()
        .position(|part| part.content_id() == Some(&id));
    found?.try_into().ok()
}

fn is_narrow(attributes: &str) -> bool {
    let value = attributes
        .split_once(" width=")
        .map_or("", |(_, value)| value.trim_start_matches(['"', '\'']));
    let unit = value.trim_start_matches(|c: char| c.is_ascii_digit());
    let width = value[..value.len() - unit.len()].parse::<u32>();
    !unit.starts_with('%') && width.is_ok_and(|width| width <= LOGO_WIDTH)
}

/// Whether the writer has signed above line `at`, and says nothing more under it.
fn is_in_signature(own_text: &OwnText, at: usize, names: &SenderNames) -> bool {
    let said = |at: &usize| {
        own_text.pieces[*at].text.contains(char::is_alphanumeric)
            || is_delimiter(&own_text.pieces[*at].text)
    };
    let is_own = |at: &usize| own_text.pieces[*at].source == LineSource::Writer;
    let text = |at: usize| own_text.pieces[at].text.trim();
    let above = Vec::from_iter((0..at).rev().take_while(is_own).filter(said));
    let signs = |at: &usize| {
        is_delimiter(text(*at)) || names.is_contact(text(*at)) || names.is_like_a_name(text(*at))
    };
    let is_trimming = |at: &usize| {
        own_text.parts[*at] != TextPart::Words || signs(at) || names.is_label(text(*at))
    };
    // The first line is the letter itself, however short.
    let above = &above[..above.len().saturating_sub(1)];
    let below = (at + 1..own_text.pieces.len())
        .take_while(is_own)
        .filter(said);
    above
        .iter()
        .take(SIGNATURE_LINES)
        .take_while(|at| is_trimming(at))
        .any(signs)
        && below.take(SIGNATURE_LINES).all(|at| is_trimming(&at))
}
