//! Every request that the walk makes. `source.rs` fails if the server has a route that is not here.
//!
//! A request is made once for each value that its walker has for a `{slot}`. `{held}` is each code
//! that the walker has been given, whatever it was for.

/// A method and an address, and a body: JSON under `/api`, and a form elsewhere.
pub type Request = (&'static str, &'static str);

pub fn all() -> impl Iterator<Item = Request> {
    [GAME, ELSEWHERE, WRITES, PARTINGS].concat().into_iter()
}

/// Wherever a game shows.
pub const GAME: &[Request] = &[
    ("GET /games/{id}", ""),
    ("GET /games/{id}?sent=typed&layer=religion", ""),
    ("GET /games/{id}?as={owner}", ""),
    ("GET /games/{id}/version", ""),
    ("GET /games/{id}/tables/{page}", ""),
    ("GET /games/{id}/deal", ""),
    ("GET /games/{id}/standing", ""),
    ("GET /games/{id}/letters", ""),
    ("GET /games/{id}/letters?to={owner}&to={partner}", ""),
    ("GET /games/{id}/letters?to={partner}", ""),
    ("GET /games/{id}/letters/new", ""),
    ("GET /games/{id}/notes", ""),
    ("GET /games/{id}/reports", ""),
    ("GET /games/{id}/reports/{report}", ""),
    ("GET /games/{id}/rulebook", ""),
    ("GET /games/{id}/desk", ""),
    ("GET /games/{id}/forum", ""),
    ("GET /games/{id}/invite", ""),
    ("GET /games/{id}/map.svg", ""),
    ("GET /games/{id}/map.svg?report=1", ""),
    ("GET /games/{id}/feed.rss", ""),
    ("GET /games/{id}/feed.atom", ""),
    ("GET /feeds/{feed}/feed.rss", ""),
    ("GET /feeds/{feed}/feed.atom", ""),
    ("GET /", ""),
    ("GET /me", ""),
    ("GET /desk", ""),
    ("GET /api/games/{id}", ""),
    ("GET /api/games/{id}?as={owner}", ""),
    ("GET /api/games/{id}/standing", ""),
    ("GET /api/games/{id}/messages", ""),
    ("GET /api/games/{id}/rulebook", ""),
    ("GET /api/games/{id}/desk", ""),
    ("GET /api/games/{id}/forum", ""),
    ("GET /api/games/{id}/export", ""),
    // With ids that an outsider could only guess.
    ("GET /games/{id}/deal?counter={offer}", ""),
    ("GET /games/{id}/letters?quote={letter}", ""),
    ("GET /games/{id}/letters/{letter}", ""),
    ("GET /games/{id}/letters/{letter}/file", ""),
    ("GET /api/games/{id}/messages?after={letter}", ""),
    ("GET /api/games/{id}/messages/{letter}/file", ""),
];

/// The rest of what can be read.
pub const ELSEWHERE: &[Request] = &[
    ("GET /games/{id}/map.png", ""),
    ("GET /games/{id}/scenario.toml", ""),
    ("GET /games/{id}/orders", ""),
    ("GET /games/{id}/take-back", ""),
    ("GET /games/{id}/absence", ""),
    ("GET /games/{id}/vote", ""),
    ("GET /rules/{kind}", ""),
    ("GET /rules/{kind}/scenario.toml", ""),
    ("GET /docs/packs", ""),
    ("GET /static/{asset}", ""),
    ("GET /static/css/site.css", ""),
    ("GET /maps/{map}", ""),
    ("GET /healthz", ""),
    ("GET /host", ""),
    ("GET /me/mail", ""),
    ("GET /me/link", ""),
    ("GET /me/zone", ""),
    ("GET /me/forget", ""),
    ("GET /sign-in", ""),
    ("GET /sign-in/{held}", ""),
    ("GET /invitations/{held}", ""),
    ("GET /mail/confirm/{held}", ""),
    ("GET /mail/sign-in/{held}", ""),
    ("GET /mail/unsubscribe/{held}", ""),
    ("GET /api/invitations/{held}", ""),
    ("GET /api/openapi.json", ""),
];

/// Mostly refused, since a refusal is a page too, and gives its reasons.
#[rustfmt::skip]
pub const WRITES: &[Request] = &[
    ("POST /games/{id}/orders", "orders={probe}"),
    ("POST /games/{id}/take-back?as={owner}", ""),
    ("POST /games/{id}/take-back", ""),
    ("POST /games/{id}/seat?as={owner}", ""),
    ("POST /games/{id}/seat", ""),
    ("POST /games/{id}/deal", "counter={offer}&pair={owner}+{partner}&pattern=peace"),
    ("POST /games/{id}/standing", "pattern=plan+undo"),
    ("POST /games/{id}/letters", "to={partner}&body="),
    ("POST /games/{id}/notes", "body=Nothing"),
    ("POST /games/{id}/absence", "form=absence&at=soon&zone=UTC"),
    ("POST /games/{id}/vote", "pause=false"),
    ("POST /games/{id}/bots", "seat=nobody"),
    ("POST /games/{id}/desk", "act=replace&seat={owner}"),
    ("POST /games/{id}/desk", "act=hide&message={letter}"),
    ("POST /games/{id}/desk", "act=correct&figure={figure}&value=x&reason=x&confirmed=true"),
    ("POST /games/{id}/invite", "invitation={held}&email=nobody"),
    ("POST /games/{id}/forum", "service=discord&webhook=nowhere"),
    ("POST /games/{id}/forum/backlog", "act=retry&post=none"),
    ("POST /games/{id}/forum/disconnect", ""),
    ("POST /play", "game=chess"),
    ("POST /host", "review=true"),
    ("POST /invitations/{held}", "name="),
    ("POST /sign-in", "email=nobody"),
    ("POST /sign-in/{held}", ""),
    ("POST /mail/confirm/{held}", ""),
    ("POST /mail/sign-in/{held}", ""),
    ("POST /me/mail", "email=nobody&preference=off"),
    ("POST /me/zone", "zone=Nowhere"),
    ("POST /me/link", ""),
    ("POST /me/feed", ""),
    ("POST /me/forget", "sure=no"),
    ("POST /api/games", r#"{"game": "chess", "title": "Chess"}"#),
    ("POST /api/invitations/{held}", r#"{"name": ""}"#),
    ("POST /api/games/{id}/orders", r#"{"orders": "{probe}"}"#),
    ("POST /api/games/{id}/orders", r#"{"orders": "accept {offer}"}"#),
    ("POST /api/games/{id}/orders?as={owner}", r#"{"orders": "plan undo"}"#),
    ("POST /api/games/{id}/take-back", ""),
    ("POST /api/games/{id}/messages", r#"{"to": ["{partner}"], "body": ""}"#),
    ("POST /api/games/{id}/absence", r#"{"until": null}"#),
    ("POST /api/games/{id}/vote", r#"{"pause": false}"#),
    ("POST /api/games/{id}/advance", r#"{"question": 999}"#),
    ("POST /api/games/{id}/acts", r#"{"act": "hide", "message": "{letter}"}"#),
    ("POST /api/games/{id}/acts", r#"{"act": "order", "text": "{probe}"}"#),
    ("PUT /api/games/{id}/forum", r#"{"service": "discord", "webhook": "nowhere"}"#),
    ("DELETE /api/games/{id}/forum", ""),
];

/// After these a walker has nothing left to walk with.
pub const PARTINGS: &[Request] = &[
    ("POST /mail/unsubscribe/{held}", ""),
    ("POST /me/feed/revoke", ""),
    ("DELETE /api/games/{id}", ""),
    ("DELETE /api/me", ""),
    ("POST /me/sign-out", ""),
];
