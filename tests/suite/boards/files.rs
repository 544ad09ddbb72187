//! Passing an item to another host as one file.

use std::io::Write;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::{Host, item_of, own_westphalia, says};
use crate::harness::{Page, Server, sample};

/// As a desktop packs a folder.
fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (name, bytes) in files {
        let (mut entry, config) = archive
            .new_file(name)
            .compression_method(CompressionMethod::DEFLATE)
            .start()
            .unwrap();
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(bytes).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap()
}

async fn upload(host: &Host, name: &str, bytes: Vec<u8>) -> Page {
    let form = host.browser.open("/library").await.form("Add it");
    host.browser.send(&form.with_file(name, bytes)).await
}

#[tokio::test]
async fn an_item_reaches_another_server_whole_even_if_it_is_packed_again() {
    let (here, there) = (Server::start().await, Server::start().await);
    let giver = Host::with_text(&here, "westphalia-own", &own_westphalia()).await;
    let file = giver.client.get(&format!("{}/file", giver.item)).await;
    says(file.header("content-disposition"), "My box.toml");
    assert_eq!(file.text().trim(), own_westphalia().trim());

    let address = giver
        .upload_board("board.jpg", sample("photo.jpg"))
        .await
        .attributes("image", "href")
        .remove(0);
    let (picture, text) = (giver.client.get(&address).await.bytes, giver.text().await);
    let file = giver.client.get(&format!("{}/file", giver.item)).await;
    says(file.header("content-disposition"), "My box.zip");
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let repacked = zip(&[
        ("My box/", b""),
        ("My box/Scenario.TOML", windows.as_bytes()),
        ("My box/scan.jpg", &picture),
        ("__MACOSX/._Scenario.toml", b"x"),
    ]);

    let mut taker = Host::starting(&there, "demo").await;
    for bytes in [file.bytes, repacked] {
        let page = upload(&taker, "Ann’s box.zip", bytes).await;
        assert_eq!(page.text("h1"), "Ann’s box");
        taker.item = item_of(&page);
        assert_eq!(taker.text().await.trim(), text.trim());
        assert_eq!(
            taker
                .client
                .get(&page.attributes("image", "href")[0])
                .await
                .bytes,
            picture
        );
    }
}

#[tokio::test]
async fn a_file_that_is_not_an_item_is_refused_with_its_cause() {
    let server = Server::start().await;
    let host = Host::starting(&server, "demo").await;
    let sound = zip(&[("a.toml", host.text().await.as_bytes())]);
    for (bytes, cause) in [
        (b"format = \n".to_vec(), "line 1"),
        (b"title = 'A letter'".to_vec(), "names no game"),
        (vec![b'#'; 300_000], "larger than 256 KiB"),
        (sound[..sound.len() - 9].to_vec(), "damaged or cut short"),
        (sample("turn.vlog"), "must hold one scenario or pack"),
        (
            zip(&[("a.toml", b""), ("b.toml", b"")]),
            "must hold one scenario or pack",
        ),
        (
            zip(&[("a.toml", &vec![b' '; 22 << 20])]),
            "at most 3000 files, and 21 MiB",
        ),
    ] {
        says(
            &upload(&host, "mine.zip", bytes)
                .await
                .text("#upload .refusal"),
            cause,
        );
    }
    assert_eq!(server.count("SELECT count(*) FROM library"), 1);
}
