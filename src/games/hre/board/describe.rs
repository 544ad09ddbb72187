//! Places, cards and stacks in words, for the map's titles, the tables and those who cannot see.

use super::stack::{Posture, Stack};
use crate::engine::{Prose, list};
use crate::games::hre::{Card, Leader, Place, Places, Scenario, Situation, Status, Troops, war};
use crate::prose;

const USUAL_BYTES: usize = 256;

/// "Upper Bohemia: Calvinist, controlled by the Palatine. Prague. Garrison 2. …"
pub fn describe(now: Situation, place: Place, stacks: &[Stack]) -> String {
    let info = &now.scenario[place];
    let mut words = String::with_capacity(USUAL_BYTES) + &info.name;
    if let Some(card) = info.card {
        words.extend([
            ": ",
            &faiths(now, card),
            ", ",
            &status(now, card).to_string(),
        ]);
    }
    let stacks = stacks.iter().map(|stack| forces(now, stack));
    let news = troubles(now, place).into_iter().chain(stacks);
    for sentence in news.map(|it| it.to_string()).chain(ground(now, place)) {
        words.extend([". ", &sentence]);
    }
    words + "."
}

pub fn faiths(now: Situation, card: Card) -> String {
    list(now.faiths(card).iter().map(|faith| faith.name()), "and")
}

/// "influenced by Spain"
pub fn status(now: Situation, card: Card) -> Prose {
    let scenario = now.scenario;
    match now.realm.cards[card] {
        Status::Independent => prose!["independent"],
        Status::Removed => prose!["out of the game"],
        Status::Conquered(power) => prose!["conquered by ", scenario.mention(power)],
        Status::Influenced(power) => prose!["influenced by ", scenario.mention(power)],
        Status::Controlled(power) => prose!["controlled by ", scenario.mention(power)],
        Status::Ceded(leader) => prose!["ceded to ", &scenario[leader].name],
    }
}

/// What the war has done to a province, a sentence each.
pub fn troubles(now: Situation, place: Place) -> Vec<Prose> {
    let (scenario, campaign) = (now.scenario, &now.realm.campaign);
    let mut all =
        Vec::from_iter(now.realm.taken[place].map(|by| prose!["Taken by ", scenario.mention(by)]));
    for &(fort, by) in campaign
        .hanse_taken
        .iter()
        .filter(|(fort, _)| fort.place == place)
    {
        all.push(prose![
            war::fort_name(scenario, fort),
            " is taken by ",
            scenario.mention(by)
        ]);
    }
    for siege in campaign
        .sieges
        .iter()
        .filter(|siege| siege.fort.place == place)
    {
        all.push(prose![
            war::fort_name(scenario, siege.fort),
            " is besieged by ",
            scenario.mention(siege.by)
        ]);
    }
    for &(_, by) in campaign
        .masks
        .iter()
        .filter(|&&(masked, by)| masked == place && war::masks(now, by, place))
    {
        all.push(prose!["Masked by ", scenario.mention(by)]);
    }
    let looted = now
        .realm
        .looted
        .iter()
        .filter(|(looted, _)| *looted == place);
    all.extend(
        looted
            .map(|(_, turn)| *turn)
            .max()
            .map(|turn| prose!["Looted until the end of turn ", turn]),
    );
    all
}

/// "Spain, strength 5 inside the walls: 2 elite infantry and 1 reiter, under Spinola (1)"
pub fn forces(now: Situation, stack: &Stack) -> Prose {
    let owner = now.scenario.subject(stack.owner);
    let leaders = list(
        stack.leaders.iter().map(|&one| leader(now.scenario, one)),
        "and",
    );
    if stack.units.is_empty() {
        return prose![owner, ": ", leaders, " with no units"];
    }
    let walls = if stack.posture == Posture::Walled {
        " inside the walls"
    } else {
        ""
    };
    let under = if leaders.is_empty() { "" } else { ", under " };
    let troops = Troops::from_iter(&stack.units).to_string();
    prose![
        owner,
        ", strength ",
        stack.strength(),
        walls,
        ": ",
        troops,
        under,
        leaders
    ]
}

/// His name, and his rating if he has one.
pub fn leader(scenario: &Scenario, leader: Leader) -> String {
    let info = &scenario[leader];
    match info.rating {
        0 => info.name.clone(),
        rating => format!("{} ({rating})", info.name),
    }
}

/// A province's cities, garrison and terrain, a sentence each.
pub fn ground(now: Situation, place: Place) -> impl Iterator<Item = String> + use<> {
    let info = &now.scenario[place];
    let garrison = war::garrison(now, place.into());
    let named =
        |head: &str, names: String| (!names.is_empty()).then(|| [head, " ", &names].concat());
    let sentences = [
        named("Walls at", list(&info.cities, "and")),
        named("The Hansa's walls at", list(&info.hanse, "and")),
        (garrison > 0).then(|| format!("Garrison {garrison}")),
        info.forest.then(|| "Forest".to_owned()),
        named("A river towards", names(now.scenario, info.rivers)),
        named("Mountains towards", names(now.scenario, info.mountains)),
        named("A pass to", names(now.scenario, info.passes)),
    ];
    sentences.into_iter().flatten()
}

pub fn names(scenario: &Scenario, places: Places) -> String {
    list(places.iter().map(|place| &scenario[place].name), "and")
}

/// What a moderator would call a key of section 11.
pub fn figure_label(scenario: &Scenario, key: &str) -> Option<String> {
    let names = &scenario.names;
    let place = |id| Some(&scenario[names.places.read(id).ok()?].name);
    Some(match key.split_once('.')? {
        ("card", id) => format!("Card: {}", scenario[names.cards.read(id).ok()?].name),
        ("leader", id) => format!("Leader: {}", scenario[names.leaders.read(id).ok()?].name),
        ("units", id) => format!("Units in {}", place(id)?),
        ("taken", id) => format!("Who has taken {}", place(id)?),
        (id, "crowns") => format!("{} crowns", names.powers.read(id).ok()?.adjective()),
        _ => return None,
    })
}
