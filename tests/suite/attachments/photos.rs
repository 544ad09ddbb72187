//! What a phone sends is taken, or is named with the cure.

use std::io::Cursor;

use chancery::service::limits::{ATTACHMENT, UPLOAD};
use exif::Tag;
use reqwest::multipart::Form;
use serde_json::{Value, json};
use zune_jpeg::{JpegDecoder, JpegScale};

use super::camera::{self, GREEN, RED};
use super::{addresses, files_kept, game};
use crate::harness::{Browser, Server, Table, file_part, sample};

/// Checks that a post's file is the camera's scene as a JPEG, and returns the Exif that it kept.
async fn scene_in(server: &Server, table: &Table, post: &Value) -> Vec<(Tag, Option<u32>)> {
    let served = server.get(&addresses(table, post)[0]).await;
    assert_eq!(served.header("content-type"), "image/jpeg");
    let bytes = &served.bytes[..];
    assert!(bytes.len() <= ATTACHMENT.0 && !bytes.windows(6).any(|it| it == b"SECRET"));

    let mut decoder = JpegDecoder::new(Cursor::new(bytes));
    decoder.decode_headers().unwrap();
    let (width, height) = decoder.scaled_dimensions(JpegScale::Eighth).unwrap();
    let mut rgb = vec![0; width * height * 3];
    (decoder.decode_scaled_into(JpegScale::Eighth, &mut rgb)).unwrap();
    for (x, y, colour) in [(1, 1, RED), (3, 1, GREEN), (1, 3, GREEN), (3, 3, GREEN)] {
        let pixel = &rgb[(height * y / 4 * width + width * x / 4) * 3..][..3];
        let is_near = pixel.iter().zip(colour).all(|(a, b)| a.abs_diff(b) < 16);
        assert!(is_near, "{pixel:?} is not {colour:?}");
    }
    let exif = exif::Reader::new().read_from_container(&mut Cursor::new(bytes));
    let fields = exif.iter().flat_map(|exif| exif.fields());
    fields.map(|it| (it.tag, it.value.get_uint(0))).collect()
}

const QUARTER_TURN: [(Tag, Option<u32>); 1] = [(Tag::Orientation, Some(6))];

#[tokio::test]
async fn a_motion_photo_of_48_megapixels_is_shrunk_and_stays_the_right_way_up() {
    let (server, table) = game().await;
    let (still, gain_map) = (camera::baseline(8064, 6048), sample("photo.jpg"));
    assert!(still.len() > 3 * ATTACHMENT.0);
    let photo = [still, gain_map, camera::film("mp42", 12 << 20)].concat();
    let spain = Browser::new(table.client("spain"));
    let form = spain.open(&table.page("/letters")).await.form("Post");
    let page = spain.send(&form.with_file("PXL_1.MP.jpg", photo)).await;
    assert_eq!(page.status, 200, "{}", page.text(".refusal"));

    let post = &server.get(&table.api("/messages")).await.ok()["messages"][0];
    assert_eq!(post["file"]["pixels"], json!([1512, 2016]));
    assert_eq!(scene_in(&server, &table, post).await, QUARTER_TURN);
}

#[tokio::test]
async fn a_photo_that_fits_without_its_film_keeps_every_pixel() {
    let (server, table) = game().await;
    for still in [camera::baseline(640, 480), camera::progressive(640, 480)] {
        let photo = [still, camera::film("mp42", 9 << 20)].concat();
        let post = table.attach("spain", "", "a.jpg", photo).await.ok();
        assert_eq!(post["file"]["pixels"], json!([480, 640]));
        assert_eq!(scene_in(&server, &table, &post).await, QUARTER_TURN);
    }
}

#[tokio::test]
async fn a_progressive_photo_too_large_to_decode_loses_its_finest_detail_instead() {
    let (server, table) = game().await;
    let photo = camera::progressive(4032, 3024);
    assert!(photo.len() > ATTACHMENT.0);
    let post = table.attach("spain", "", "a.jpg", photo).await.ok();
    assert_eq!(post["file"]["pixels"], json!([3024, 4032]));
    assert_eq!(scene_in(&server, &table, &post).await, QUARTER_TURN);
}

#[tokio::test]
async fn a_large_png_or_webp_becomes_a_jpeg() {
    let (server, table) = game().await;
    for (picture, pixels) in [
        (camera::png(1290, 2796), [1290, 2796]),
        (camera::png(3001, 1601), [1501, 801]),
        (camera::webp(2000, 1500), [2000, 1500]),
    ] {
        assert!(picture.len() > ATTACHMENT.0);
        let post = table.attach("spain", "", "shot.png", picture).await.ok();
        assert_eq!(post["file"]["name"], "shot.jpg");
        assert_eq!(post["file"]["pixels"], json!(pixels));
        assert_eq!(scene_in(&server, &table, &post).await, []);
    }
}

#[tokio::test]
async fn a_live_photo_is_taken_without_its_film() {
    let (_server, table) = game().await;
    let send = |still| {
        let film = file_part("IMG_1.MOV", camera::film("qt  ", 6 << 20));
        let form = Form::new().text("to", "").part("file", film);
        table.write_form(
            "spain",
            form.part("file", file_part("IMG_1", sample(still))),
        )
    };
    assert_eq!(send("photo.jpg").await.ok()["file"]["name"], "IMG_1.jpg");
    assert!(send("turn.vlog").await.error(422).contains("one file"));
    let alone = table.attach("spain", "", "a.mp4", camera::film("mp42", 6 << 20));
    assert!(alone.await.error(422).contains("is a film"));
}

#[tokio::test]
async fn a_heic_picture_is_named_with_the_cure_whatever_its_size() {
    let (server, table) = game().await;
    let input: toml::Table = include_str!("../../inputs/16-heic.toml").parse().unwrap();
    let [name, hex] = ["name", "hex"].map(|key| input[key].as_str().unwrap());
    for (bytes, format) in [
        (hex::decode(hex).unwrap(), "HEIC"),
        (camera::film("heic", 7 << 20), "HEIC"),
        (camera::film("mif1", 100), "HEIF"),
        (camera::film("avif", 100), "AVIF"),
    ] {
        let error = table.attach("spain", "", name, bytes).await.error(422);
        assert!(
            error.contains(format) && error.contains("as a JPEG"),
            "{error}"
        );
    }
    assert_eq!(files_kept(&server), 0);
}

#[tokio::test]
async fn a_picture_past_the_limits_is_refused_with_the_limit() {
    let (server, table) = game().await;
    let mut heavy = sample("photo.jpg");
    heavy.resize(UPLOAD.0 + 1, 0);
    let mut vast = camera::baseline(64, 32);
    let frame = vast.windows(2).rposition(|it| it == [0xff, 0xc0]).unwrap();
    vast[frame + 5..frame + 9].fill(0x40);
    let cut = camera::png(2000, 2000)[..7 << 20].to_vec();
    for (bytes, status, cause) in [
        (heavy, 413, "a photo can be at most 64 MiB"),
        (
            vast,
            413,
            "16448 by 16448 pixels, and can have at most 250 million",
        ),
        (cut, 422, "cut short"),
    ] {
        let error = table.attach("spain", "", "a", bytes).await.error(status);
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(files_kept(&server), 0);
}
