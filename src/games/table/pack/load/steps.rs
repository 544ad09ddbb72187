//! Loads steps and sentences, and bounds what a run can do.

use super::loader::{Effects, Loaded, Loader, Span, TEXT_CHARS};
use super::names::{self, Dice, Local, Place, local, unknown};
use super::parts::usable_name;
use crate::engine::{fold, list};
use crate::games::table::formula::{Address, Formula, MAX_DICE};
use crate::games::table::pack::file::Text;
use crate::games::table::pack::{Piece, Sentence, StartStep, Step};

const MAX_STEPS: u32 = 200;
/// How many runs can be within one another.
const MAX_DEPTH: u32 = 4;

/// The actions in an order that puts each after those that it runs.
pub(super) fn running_order(loader: &Loader) -> Loaded<Vec<usize>> {
    let mut runs = Vec::new();
    for action in &loader.file.action {
        let rows = action.rows.iter().flat_map(|row| &row.get_ref().steps);
        let steps = action.steps.iter().chain(rows);
        let targets = steps.filter_map(|step| Some((step, target(loader, step)?)));
        let targets = targets.map(|(step, target)| Ok((step.span(), target?)));
        runs.push(targets.collect::<Loaded<Vec<_>>>()?);
    }
    let mut order = Vec::new();
    for action in 0..runs.len() {
        visit(loader, &mut vec![action], &runs, &mut order)?;
    }
    Ok(order)
}

/// Adds the last action of `path` to `order`, after all that it runs.
fn visit(
    loader: &Loader,
    path: &mut Vec<usize>,
    runs: &[Vec<(Span, usize)>],
    order: &mut Vec<usize>,
) -> Loaded<()> {
    let Some(&action) = path.last().filter(|action| !order.contains(action)) else {
        return Ok(());
    };
    for (span, target) in &runs[action] {
        if let Some(start) = path.iter().position(|other| other == target) {
            let ids = path[start..]
                .iter()
                .map(|&it| format!("“{}”", loader.pack.actions[it].id));
            let cause = format!("running {} makes a cycle", list(ids, "and"));
            return Err(loader.text.error_at(span.clone(), cause));
        }
        path.push(*target);
        visit(loader, path, runs, order)?;
        path.pop();
    }
    order.push(action);
    Ok(())
}

/// The action that a step runs, if it is such a step.
fn target(loader: &Loader, step: &Text) -> Option<Loaded<usize>> {
    let text = fold(step.get_ref());
    let ["run", id] = text.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let known = || loader.pack.actions.iter().map(|action| &action.id);
    let found = known().position(|other| other == id);
    Some(loader.at(
        step.span(),
        found.ok_or_else(|| unknown("action", id, known())),
    ))
}

pub(super) fn read(loader: &Loader, written: &[Text], place: &mut Place) -> Loaded<Vec<Step>> {
    written
        .iter()
        .map(|step| read_step(loader, step, place))
        .collect()
}

fn read_step(loader: &Loader, written: &Text, place: &mut Place) -> Loaded<Step> {
    let span = written.span();
    place.effects.steps += 1;
    let step = match target(loader, written).transpose()? {
        Some(action) => loader.at(span.clone(), run(loader, action, place))?,
        None => {
            let form = "a step is written “NAME = FORMULA” or “run ACTION”";
            let parts = written
                .get_ref()
                .split_once('=')
                .and_then(|(name, formula)| {
                    Some((name.parse::<Formula>().ok()?.as_address()?.clone(), formula))
                });
            let (address, formula) = loader.at(span.clone(), parts.ok_or(form))?;
            let formula =
                names::formula(loader, formula.trim(), span.clone(), Dice::Allowed, place)?;
            loader.at(span.clone(), assign(loader, &address, place))?;
            Step::Set(address, formula)
        }
    };
    loader
        .at(span, place.effects.within_limits())
        .map(|()| step)
}

fn assign(loader: &Loader, address: &Address, place: &mut Place) -> Result<(), String> {
    let id = &address.id;
    match place.locals.get(id) {
        Some(Local::Input | Local::Label) if address.is_bare() => Err(format!(
            "“{id}” is given to the action, so a step cannot set it"
        )),
        _ if loader.pack.tracker(id).is_some() || !address.is_bare() => {
            names::tracker(loader, address, place).map(drop)
        }
        _ => usable_name(id).map(|()| place.add_result(id)),
    }
}

fn run(loader: &Loader, index: usize, place: &mut Place) -> Result<Step, String> {
    let action = &loader.pack.actions[index];
    let (id, effects) = (
        &action.id,
        loader.summaries[index].clone().unwrap_or_default(),
    );
    if action.secret && !place.secret {
        return Err(format!(
            "“{id}” is secret, so only a secret action can run it"
        ));
    }
    for input in &action.inputs {
        let given = place.locals.get(&input.name).map(|&it| it == Local::Label);
        if given != Some(local(input) == Local::Label) {
            let name = &input.name;
            return Err(format!(
                "“{id}” needs “{name}”, which has no such value here"
            ));
        }
    }
    place.effects.steps += effects.steps;
    place.effects.dice += effects.dice;
    place.effects.depth = place.effects.depth.max(effects.depth + 1);
    place.effects.needs_actor |= effects.needs_actor;
    effects
        .results
        .iter()
        .for_each(|result| place.add_result(result));
    Ok(Step::Run(index))
}

/// The steps that run as each phase begins.
pub(super) fn read_phases(loader: &mut Loader) -> Loaded<()> {
    for (index, written) in loader.file.phases().enumerate() {
        let seats = loader.pack.phases[index].seats.len() as u32;
        let (mut place, mut total) = (Place::acting(), Effects::default());
        for text in &written.start {
            let step = read_step(loader, text, &mut place)?;
            let effects = std::mem::take(&mut place.effects);
            let times = if effects.needs_actor { seats } else { 1 };
            total.steps += effects.steps * times;
            total.dice += effects.dice * times;
            loader.at(text.span(), total.within_limits())?;
            loader.pack.phases[index].start.push(StartStep {
                step,
                for_each_seat: effects.needs_actor,
            });
        }
        loader.pack.phases[index].rolls = total.dice > 0;
    }
    Ok(())
}

/// Text in which `{name}` stands for a value, and a doubled brace for a brace.
pub(super) fn sentence(
    loader: &Loader,
    text: &str,
    span: Span,
    place: &mut Place,
) -> Loaded<Sentence> {
    let text = loader.at(
        span.clone(),
        loader.visible_line(text, "a text", TEXT_CHARS),
    )?;
    let (mut pieces, mut rest) = (Vec::new(), text.as_str());
    let words = |text: &str| Piece::Text(text.replace("}}", "}"));
    while let Some((before, after)) = rest.split_once('{') {
        pieces.push(words(before));
        let hole = after.split_once('}').filter(|_| !after.starts_with('{'));
        let Some((hole, after)) = hole else {
            pieces.push(words("{"));
            rest = after.strip_prefix('{').unwrap_or(after);
            continue;
        };
        let value = match place.locals.get(&fold(hole.trim())) {
            Some(Local::Label) => loader.at(span.clone(), hole.parse())?,
            _ => names::formula(loader, hole, span.clone(), Dice::Barred, place)?,
        };
        pieces.push(Piece::Value(value));
        rest = after;
    }
    pieces.push(words(rest));
    Ok(Sentence(pieces))
}

impl Place {
    fn add_result(&mut self, name: &str) {
        self.locals.entry(name.to_owned()).or_insert(Local::Result);
        self.effects.results.insert(name.to_owned());
    }
}

impl Effects {
    pub fn within_limits(&self) -> Result<(), String> {
        if self.depth > MAX_DEPTH {
            Err(format!("runs can be nested at most {MAX_DEPTH} deep"))
        } else if self.steps > MAX_STEPS {
            Err(format!("one run can take at most {MAX_STEPS} steps"))
        } else if self.dice > MAX_DICE {
            Err(format!("one run can roll at most {MAX_DICE} dice"))
        } else {
            Ok(())
        }
    }
}
