use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use resvg::tiny_skia::Pixmap;

use super::markdown::Markdown;
use super::printable::Markup;
use super::*;
use crate::engine::drawing::{BaseMap, Device, Map};
use crate::engine::{
    Awaited, Chance, Column, Deals, Event, Panel, Phase, Position, Prompt, Refusal, Report, Seat,
    SeatInfo, Span, Table, Tone, View,
};
use crate::prose;

const HOSTILE: &str = "<script>[/b]{{x}} & \"Ö\" [/code] @all | *a*\n# b";

/// A position that is one table, whose first cell is the given text.
struct Figures(&'static str);

impl View for Figures {
    fn phase(&self) -> Phase {
        unreachable!("a report has its own title")
    }

    fn awaited(&self) -> Vec<Awaited> {
        let (seat, what) = (Seat(0), "to move".to_owned());
        vec![Awaited { seat, what }]
    }

    fn position(&self) -> Position {
        Position::default()
    }

    fn figures(&self) -> Position {
        Position::new()
    }

    fn prompts(&self) -> Vec<Prompt> {
        Vec::new()
    }

    fn map(&self) -> Option<Map> {
        static BASE: LazyLock<BaseMap> = LazyLock::new(|| BaseMap::new(&""));
        Some(Map::new(&*BASE, String::new()))
    }

    fn panels(&self) -> Vec<Panel> {
        let columns = vec![Column::text("Power"), Column::number("Debt")];
        let rows = vec![vec![self.0.into(), 7.into()], vec!["Öl".into(), 12.into()]];
        vec![Panel {
            id: "powers",
            title: "Powers".into(),
            table: Table { columns, rows },
            notes: vec![prose!["Debt is ", Span::Good("low ".into()), "now."]],
            rule: None,
            folded: false,
            in_reports: true,
        }]
    }

    fn letters(&self) -> Result<(), Refusal> {
        Ok(())
    }

    fn deals(&self) -> Option<&dyn Deals> {
        None
    }

    fn advice(&self, _: &mut Chance) -> Option<String> {
        None
    }
}

/// A report with `words` in its title, in an event of every tone and in a table.
fn printed(format: fn(&PrintableReport) -> String, words: &'static str, fixed: bool) -> String {
    use Tone::{Aside, Heading, Headline, Item, News};
    let event = |tone| Event {
        report: 2,
        audience: crate::engine::Audience::Public,
        tone,
        prose: prose![words, " rolls ", Span::Die(4), "."],
    };
    let events = [Heading, Headline, News, Item, Item, Aside].map(event);
    format(&PrintableReport {
        game_title: words,
        edition: None,
        seats: &[SeatInfo {
            seat: Seat(0),
            id: "north".into(),
            name: "North".into(),
            in_sentence: "the North".into(),
            colour: "#000000",
            device: Device::Star,
            aim: String::new(),
            powers: Vec::new(),
        }],
        report: &Report {
            number: 2,
            title: "War".into(),
            fixed,
            page: 1,
            pages: 1,
            events: events.into(),
            view: Box::new(Figures(words)),
        },
        links: Some(Links {
            page: "https://example.org/(r)".into(),
            map_png: "https://example.org/map.png".into(),
        }),
    })
}

#[test]
fn a_report_is_printed_whole_in_each_format() {
    insta::assert_snapshot!("markdown", printed(markdown::report, "North", false));
    insta::assert_snapshot!("bbcode", printed(bbcode::report, "North", false));
    insta::assert_snapshot!("plain", printed(plain::report, "North", false));
}

#[test]
fn a_fixed_report_waits_for_nobody() {
    let text = printed(plain::report, "North", true);
    assert!(!text.contains("under way") && !text.contains("Waiting"));
}

#[test]
fn players_words_open_and_close_no_bbcode() {
    let [tame, hostile] = ["North", HOSTILE].map(|words| printed(bbcode::report, words, false));
    for mark in ['[', ']', '@', '\n'] {
        assert_eq!(hostile.matches(mark).count(), tame.matches(mark).count());
    }
}

#[test]
fn players_words_are_text_in_markdown() {
    let structure = |words| {
        let text = printed(markdown::report, words, false);
        let events = pulldown_cmark::Parser::new_ext(&text, pulldown_cmark::Options::all());
        let marks = events.filter(|event| !matches!(event, pulldown_cmark::Event::Text(_)));
        format!("{:?}", Vec::from_iter(marks))
    };
    for words in [HOSTILE, "1. a", "- a", "    a", "> a", "![a](b)", "a\\"] {
        assert_eq!(structure(words), structure("North"), "{words}");
    }
    assert!(!printed(markdown::report, HOSTILE, false).contains('@'));
}

#[test]
fn a_letter_keeps_its_words_and_obeys_none() {
    for (markdown, html) in [
        ("a\r\nb", "<p>a<br>\nb</p>"),
        (
            "<script>x</script>",
            "<p>&lt;script&gt;x&lt;/script&gt;</p>",
        ),
        ("a <b onclick=x>", "<p>a &lt;b onclick=x&gt;</p>"),
        ("[a](javascript:alert(1))", "<p>a</p>"),
        ("[a](JaVa&#9;Script:x) [b](data:x)", "<p>a b</p>"),
        ("[a](//example.org)", "<p>a</p>"),
        ("ftp://a.org/b", "<p>ftp://a.org/b</p>"),
        ("`https://a.org`", "<p><code>https://a.org</code></p>"),
        ("# a", "<h4>a</h4>"),
        ("##### a", "<h6>a</h6>"),
    ] {
        assert_eq!(letter::html(markdown).trim(), html);
    }
}

#[test]
fn addresses_and_images_in_a_letter_become_links() {
    for (markdown, href, words) in [
        ("https://a.org/b_c_d", "https://a.org/b_c_d", None),
        ("![](https://a.org/x.png)", "https://a.org/x.png", None),
        ("![map](https://a.org/x)", "https://a.org/x", Some("map")),
        ("[![map](/x.png)](/games/1)", "/games/1", Some("map")),
        (
            "<a@example.org>",
            "mailto:a@example.org",
            Some("a@example.org"),
        ),
    ] {
        let words = words.unwrap_or(href);
        let link = format!(r#"<a href="{href}" rel="nofollow noopener noreferrer">{words}</a>"#);
        assert_eq!(letter::html(markdown), format!("<p>{link}</p>\n"));
    }
}

#[test]
fn deep_nesting_in_a_letter_is_flattened() {
    let html = letter::html(&format!("{}deep", ">".repeat(100_000)));
    assert_eq!(html.matches("<blockquote>").count(), 12);
    assert!(html.contains("deep"));
}

#[test]
fn a_quotation_holds_every_line() {
    assert_eq!(
        letter::quote("*North*", "a\r\n\r\n> b\rc\n"),
        "> **\\*North\\*** wrote:\n>\n> a\n>\n> > b\n> c\n\n"
    );
}

#[test]
fn every_numbered_rule_has_its_anchor() {
    let rules = rulebook::html(
        "## 4. War\n\n1. One [R].\n   1. Inner\n\n| a |\n|--:|\n| 1 |\n\n2. Two [R: a figure]\n\n\
         ## Our credits\n\n1. Nobody",
        |_| None,
    );
    let ids = rules.html.split("id=\"").skip(1);
    let ids = Vec::from_iter(ids.filter_map(|rest| rest.split('"').next()));
    assert_eq!(ids, ["rule-4", "rule-4.1", "rule-4.2", "our-credits"]);
    assert_eq!(rules.contents[0], ("rule-4".into(), "4. War".into()));
    assert_eq!(rules.html.matches("class=\"ruling\"").count(), 2);
    assert!(rules.html.contains("<td class=\"align-right\">") && !rules.html.contains("style"));
}

fn picture(view_box: &str, content: &str) -> Pixmap {
    let svg = r#"<svg xmlns="http://www.w3.org/2000/svg""#;
    let png = png::render(&format!(r#"{svg} viewBox="{view_box}">{content}</svg>"#));
    Pixmap::decode_png(&png.unwrap()).unwrap()
}

#[test]
fn a_png_sets_text_in_three_embedded_faces() {
    let text = |face| picture("0 0 40 20", &format!("<text y='15' {face}>Ör</text>"));
    let [regular, italic, bold] = ["", "font-style='italic'", "font-weight='600'"].map(text);
    assert!(regular != picture("0 0 40 20", ""));
    assert!(regular != italic && regular != bold && italic != bold);
}

#[test]
fn a_png_has_cyrillic_and_greek_letters() {
    let [zhe, ya, omega] =
        ["Ж", "Я", "Ω"].map(|it| picture("0 0 40 20", &format!("<text y='15'>{it}</text>")));
    assert!(zhe != ya && ya != omega && omega != zhe);
}

#[test]
fn a_png_is_of_bounded_size_or_refused() {
    let picture = picture("0 0 2000000 20000", "");
    assert_eq!((picture.width(), picture.height()), (2048, 20));
    assert!(matches!(png::render("<svg"), Err(png::Error::Svg(_))));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1648), ..Default::default() })]

    #[test]
    fn escaped_markdown_reads_back_as_typed(words in r"[!-?\[-`{-~a ]{1,8}") {
        prop_assume!(words.trim() == words);
        let mut read = String::new();
        for event in pulldown_cmark::Parser::new(&Markdown::text(&words)) {
            if let pulldown_cmark::Event::Text(text) = event {
                read += &text;
            }
        }
        prop_assert_eq!(read, words);
    }
}
