//! What other programs are told of the site: links that unfold, and the home screen.

use serde_json::{Value, json};

use crate::harness::{Browser, Server, Table};

#[tokio::test]
async fn a_link_to_a_game_or_a_report_unfolds_with_its_title_and_map() {
    let server = Server::start().await;
    let table = Table::started_with(&server, json!({"title": "War & \"peace\""})).await;
    for rest in ["", "/join", "/reports/1"] {
        let page = Browser::new(&server).open(&table.page(rest)).await;
        let told = |name| {
            page.attributes(&format!("meta[property='og:{name}']"), "content")
                .remove(0)
        };
        assert!(
            told("title").contains("War & \"peace\""),
            "{}",
            told("title")
        );
        assert!(
            told("description").contains("Westphalia"),
            "{}",
            told("description")
        );
        let image = server
            .get(told("image").strip_prefix(&server.base).unwrap())
            .await;
        assert_eq!(image.expect(200).header("content-type"), "image/png");
    }
}

#[tokio::test]
async fn the_manifests_icons_are_there_in_their_sizes() {
    let server = Server::start().await;
    let front = Browser::new(&server).open("/").await;
    let manifest: Value = server
        .get(&front.attributes("link[rel=manifest]", "href")[0])
        .await
        .ok();
    let mut sizes = Vec::new();
    for icon in manifest["icons"].as_array().unwrap() {
        let file = server.get(icon["src"].as_str().unwrap()).await;
        let picture = png::Decoder::new(std::io::Cursor::new(&file.bytes))
            .read_info()
            .unwrap();
        let (width, height) = picture.info().size();
        assert_eq!(icon["sizes"], format!("{width}x{height}"));
        sizes.push(width);
    }
    assert_eq!(sizes, [192, 512]);
}
