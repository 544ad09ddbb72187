//! A page's map refers to a base that browsers keep. A map's own file is whole.

use std::collections::BTreeSet;

use serde_json::json;

use crate::harness::{Page, Server, Table};

const MAPS: [(&str, &str); 3] = [("westphalia", ""), ("hre", ""), ("hre", "?layer=religion")];

#[tokio::test]
async fn a_page_finds_all_that_it_uses_in_one_base_map_that_never_changes() {
    let server = Server::start().await;
    for (game, layer) in MAPS {
        let table = Table::started_with(&server, json!({"game": game})).await;
        let mut files = BTreeSet::new();
        for _ in 0..3 {
            let page = Page::from(server.get(&table.page(layer)).await);
            let links = page.attributes(".map-window use", "href");
            let links = Vec::from_iter(links.iter().map(|link| link.split_once('#').unwrap()));
            files.extend(links.iter().map(|(file, _)| file.to_string()));
            let reply = server.get(links[0].0).await;
            assert!(reply.header("cache-control").contains("immutable"));
            let base = reply.expect(200).text();
            for (_, id) in links {
                assert_eq!(base.matches(&format!(" id=\"{id}\"")).count(), 1, "{id}");
            }
            table.advance().await;
        }
        assert_eq!(files.len(), 1, "{files:?}");
    }
    server.get("/maps/00000000.svg").await.expect(404);
}

#[tokio::test]
async fn each_seat_has_a_shield_of_its_own_in_a_file_that_never_changes() {
    let server = Server::start().await;
    let table = Table::started_with(&server, json!({"game": "westphalia"})).await;
    let page = Page::from(server.get(&table.page("")).await);
    let links = BTreeSet::from_iter(page.attributes(".arms use", "href"));
    assert_eq!(links.len(), 6);
    for link in links {
        let (file, id) = link.split_once('#').unwrap();
        let reply = server.get(file).await;
        assert!(reply.header("cache-control").contains("immutable"));
        assert!(reply.expect(200).text().contains(&format!(" id=\"{id}\"")));
    }
}

#[tokio::test]
async fn a_maps_own_file_refers_to_no_other() {
    let server = Server::start().await;
    for (game, layer) in MAPS {
        let table = Table::started_with(&server, json!({"game": game})).await;
        let svg = server.get(&table.page(&format!("/map.svg{layer}"))).await;
        let svg = svg.expect(200).text();
        let links = Vec::from_iter(svg.split(" href=\"").skip(1));
        assert!(links.len() > 100);
        for link in links {
            let id = link.split_once('"').unwrap().0.strip_prefix('#').unwrap();
            assert_eq!(svg.matches(&format!(" id=\"{id}\"")).count(), 1, "{id}");
        }
    }
}
