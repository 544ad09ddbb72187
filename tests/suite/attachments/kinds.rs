//! What is taken, and how it is served.

use std::io::Cursor;

use chancery::engine::Digest;
use chancery::service::AttachedFile;
use exif::Tag;
use reqwest::Method;
use serde_json::json;

use super::{addresses, files_kept, game};
use crate::harness::{Reply, sample};

#[tokio::test]
async fn a_file_is_known_by_its_contents_and_cannot_run_as_a_page() {
    let (server, table) = game().await;
    for (file, sent_as, name, media_type, how) in [
        ("board.png", "a.html", "a.png", "image/png", "inline"),
        ("board.gif", "b.svg", "b.gif", "image/gif", "inline"),
        ("board.webp", "c", "c.webp", "image/webp", "inline"),
        (
            "turn.vlog",
            "d.png",
            "d.vlog",
            "application/zip",
            "attachment",
        ),
        (
            "turn.vlog",
            "e.VSAV",
            "e.vsav",
            "application/zip",
            "attachment",
        ),
    ] {
        let bytes = sample(file);
        let post = table.attach("spain", "", sent_as, bytes.clone()).await.ok();
        let about = &post["file"];
        assert_eq!(about["name"], name);
        assert_eq!(about["media_type"], media_type);
        assert_eq!(about["size"], bytes.len());
        assert_eq!(about["sha256"], Digest::of(&bytes).to_string());
        assert_eq!(
            about["pixels"],
            json!((how == "inline").then_some([48, 32]))
        );
        let listed = server.get(&table.api("/messages?limit=1")).await.ok();
        assert_eq!(listed["messages"][0], post);

        for address in addresses(&table, &post) {
            let served = server.get(&address).await;
            assert_eq!(served.expect(200).bytes, bytes);
            assert_eq!(served.header("content-type"), media_type);
            assert_eq!(served.header("x-content-type-options"), "nosniff");
            assert_eq!(served.header("cache-control"), "private, no-cache");
            let policy = served.header("content-security-policy");
            assert!(
                policy.starts_with("sandbox; default-src 'none'"),
                "{policy}"
            );
            let disposition = served.header("content-disposition");
            assert!(disposition.starts_with(&format!("{how}; filename=\"{name}\";")));

            let again = server.request(Method::GET, &address);
            let again = Reply::to(again.header("if-none-match", served.header("etag"))).await;
            assert!(again.expect(304).bytes.is_empty());
        }
    }
}

#[tokio::test]
async fn a_name_with_accents_survives_the_download() {
    let (server, table) = game().await;
    let post = table.attach("spain", "", "Lützen 2.vlog", sample("turn.vlog"));
    let served = server.get(&addresses(&table, &post.await.ok())[0]).await;
    assert_eq!(
        served.header("content-disposition"),
        "attachment; filename=\"L_tzen 2.vlog\"; filename*=UTF-8''L%C3%BCtzen%202%2Evlog"
    );
}

#[tokio::test]
async fn a_photo_loses_its_position_and_keeps_its_orientation() {
    let (server, table) = game().await;
    let tells = |bytes: &[u8]| bytes.windows(6).any(|word| word == b"SECRET");
    let fields = |bytes: &[u8]| {
        let exif = exif::Reader::new().read_from_container(&mut Cursor::new(bytes));
        Vec::from_iter((exif.unwrap().fields()).map(|it| (it.tag, it.value.get_uint(0))))
    };
    for name in ["photo.jpg", "photo.png", "photo.webp"] {
        let photo = sample(name);
        assert!(tells(&photo) && fields(&photo).contains(&(Tag::GPSLatitude, None)));
        let post = table.attach("spain", "", name, photo).await.ok();
        assert_eq!(post["file"]["pixels"], json!([32, 48]), "{name}");
        let served = server.get(&addresses(&table, &post)[0]).await.bytes;
        assert!(!tells(&served), "{name}");
        assert_eq!(fields(&served), [(Tag::Orientation, Some(6))], "{name}");
    }
}

#[tokio::test]
async fn any_other_file_is_refused_with_the_cause() {
    let (server, table) = game().await;
    let cut = |name| sample(name)[..60].to_vec();
    let page = b"<!doctype html><script>alert(1)</script>".to_vec();
    for (bytes, cause) in [
        (
            b"<svg xmlns='http://www.w3.org/2000/svg'/>".to_vec(),
            "not of a kind",
        ),
        (
            [page.clone(), sample("turn.vlog")].concat(),
            "not of a kind",
        ),
        (page, "not of a kind"),
        (sample("module.vmod"), "not of a kind"),
        (cut("turn.vlog"), "not of a kind"),
        (cut("photo.png"), "damaged"),
        (cut("photo.jpg"), "damaged"),
        (cut("photo.webp"), "damaged"),
        (b"GIF89a".to_vec(), "damaged"),
        (Vec::new(), "empty"),
    ] {
        let error = table.attach("spain", "", "a.png", bytes).await.error(422);
        assert!(error.contains(cause), "{error}");
    }
    assert!(table.mail_of("spain").await.is_empty());
    assert_eq!(files_kept(&server), 0);
}

#[test]
fn no_damage_to_a_file_causes_a_panic() {
    for name in [
        "photo.jpg",
        "photo.png",
        "photo.webp",
        "board.gif",
        "turn.vlog",
    ] {
        let whole = sample(name);
        let mut refused = 0;
        for at in 0..whole.len() {
            let with = |byte| [&whole[..at], &[byte], &whole[at + 1..]].concat();
            for bytes in [whole[..at].to_vec(), with(0), with(0xff)] {
                refused += usize::from(AttachedFile::examine(name, bytes).is_err());
            }
        }
        assert!(refused > 0, "{name}");
    }
}
