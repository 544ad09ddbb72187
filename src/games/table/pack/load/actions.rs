//! Loads the actions, each after those that it runs.

use std::collections::BTreeSet;

use toml::Spanned;

use super::heading;
use super::loader::{Effects, Loaded, Loader, Span, TITLE_CHARS};
use super::names::{self, Dice, Local, Place, local, unknown};
use super::parts::{usable_name, within_limits};
use super::steps::{self, sentence};
use crate::engine::fold;
use crate::games::table::formula::MAX_NUMBER;
use crate::games::table::pack::action::Labels;
use crate::games::table::pack::file::{self, Text};
use crate::games::table::pack::{
    Action, Input, InputKind, Lookup, Piece, Requirement, Row, Sentence,
};
use crate::games::table::text::{self, NAME_CHARS};

const MAX_ACTIONS: usize = 500;
const MAX_INPUTS: usize = 12;
const MAX_WORDS: usize = 200;

pub(super) fn read(loader: &mut Loader) -> Loaded<()> {
    let written = &loader.file.action;
    let ids = loader.ids("action", MAX_ACTIONS, written.iter().map(|it| &it.id))?;
    for (id, written) in ids.into_iter().zip(written) {
        let action = outline(loader, id, written)?;
        loader.pack.actions.push(action);
    }
    for index in steps::running_order(loader)? {
        read_formulas(loader, index)?;
    }
    Ok(())
}

/// All of an action but its formulas.
fn outline(loader: &Loader, id: String, written: &file::Action) -> Loaded<Action> {
    let (help, reference) = (
        loader.prose(&written.help)?,
        loader.prose(&written.reference)?,
    );
    let group = written
        .group
        .as_ref()
        .map(|it| loader.line(it, "a group", TITLE_CHARS));
    let inputs = inputs(loader, written)?;
    Ok(Action {
        volley: written
            .volley
            .as_ref()
            .map(|shared| volley(loader, written, shared, &inputs))
            .transpose()?,
        title: loader.title(&written.title, &id)?,
        help: match reference.as_str() {
            "" => help,
            _ => format!("{help} ({reference})").trim_start().to_owned(),
        },
        group: group.transpose()?,
        when: None,
        seats: heading::seats_listed(loader, &written.seats)?,
        phases: phases_listed(loader, &written.phases)?,
        limit: written.limit,
        shared: written.shared,
        secret: written.secret,
        inputs,
        labels: Labels::new(),
        requirements: Vec::new(),
        steps: Vec::new(),
        lookup: None,
        says: None,
        rolls: false,
        id,
    })
}

fn volley(
    loader: &Loader,
    written: &file::Action,
    shared: &Spanned<Vec<Text>>,
    inputs: &[Input],
) -> Loaded<Vec<bool>> {
    let is_open = !written.secret && written.limit.is_none();
    loader.ensure(
        is_open,
        shared.span(),
        "an action that is secret, or has a limit, cannot be a volley",
    )?;
    let mut is_shared = vec![false; inputs.len()];
    for name in shared.get_ref() {
        let id = fold(name.get_ref().trim());
        let found = inputs.iter().position(|input| input.name == id);
        is_shared[loader.at(
            name.span(),
            found.ok_or_else(|| unknown("input", &id, inputs.iter().map(|it| &it.name))),
        )?] = true;
    }
    let fits = inputs
        .iter()
        .zip(&is_shared)
        .all(|(input, shared)| *shared || input.kind != InputKind::Label);
    loader.ensure(
        fits,
        shared.span(),
        "a volley's shots must share each input that is a label",
    )?;
    Ok(is_shared)
}

fn phases_listed(loader: &Loader, ids: &Option<Vec<Text>>) -> Loaded<Vec<usize>> {
    let known = || loader.pack.phases.iter().map(|phase| &phase.id);
    let phase = |text: &Text| {
        let id = fold(text.get_ref().trim());
        let found = known().position(|other| *other == id);
        loader.at(
            text.span(),
            found.ok_or_else(|| unknown("phase", &id, known())),
        )
    };
    match ids {
        Some(ids) => ids.iter().map(phase).collect(),
        None => Ok((0..loader.pack.phases.len()).collect()),
    }
}

fn inputs(loader: &Loader, written: &file::Action) -> Loaded<Vec<Input>> {
    let mut inputs: Vec<Input> = Vec::new();
    for (name, kind) in file::as_written(&written.inputs) {
        let (name, span) = (fold(name), kind.span());
        loader.at(span.clone(), usable_name(&name))?;
        let cause = format!("an action can have at most {MAX_INPUTS} inputs");
        loader.ensure(inputs.len() < MAX_INPUTS, span.clone(), cause)?;
        let cause = format!("there is another input “{name}”");
        loader.ensure(inputs.iter().all(|it| it.name != name), span.clone(), cause)?;
        let kind = loader.at(span, input_kind(kind.get_ref()))?;
        inputs.push(Input { name, kind });
    }
    Ok(inputs)
}

fn read_formulas(loader: &mut Loader, index: usize) -> Loaded<()> {
    let (written, action) = (&loader.file.action[index], &loader.pack.actions[index]);
    let mut place = Place {
        secret: action.secret,
        ..Place::acting()
    };
    place.effects.needs_actor = action.limit.is_some() && !action.shared;
    let when = names::condition(loader, &written.when, &mut place)?;
    place
        .locals
        .extend(action.inputs.iter().map(|it| (it.name.clone(), local(it))));
    let requirements = written
        .require
        .iter()
        .map(|it| requirement(loader, it, &mut place));
    let requirements = requirements.collect::<Loaded<_>>()?;
    let steps = steps::read(loader, &written.steps, &mut place)?;
    let lookup = lookup(loader, written, &mut place)?;
    let says = written
        .says
        .as_ref()
        .map(|it| sentence(loader, it.get_ref(), it.span(), &mut place));
    let (says, labels) = (says.transpose()?, labels(loader, written, &place)?);
    loader.at(written.id.span(), place.effects.within_limits())?;

    let action = &mut loader.pack.actions[index];
    (action.when, action.requirements, action.steps) = (when, requirements, steps);
    (action.lookup, action.says, action.labels) = (lookup, says, labels);
    action.rolls = place.effects.dice > 0;
    loader.summaries[index] = Some(place.effects);
    Ok(())
}

fn labels(loader: &Loader, written: &file::Action, place: &Place) -> Loaded<Labels> {
    let label = |(name, label): (&String, &Text)| {
        let name = fold(name);
        let cause = unknown("input or result", &name, place.locals.keys());
        loader.ensure(place.locals.contains_key(&name), label.span(), cause)?;
        Ok((name, loader.line(label, "a label", TITLE_CHARS)?))
    };
    written.labels.iter().map(label).collect()
}

fn requirement(
    loader: &Loader,
    written: &Spanned<file::Requirement>,
    place: &mut Place,
) -> Loaded<Requirement> {
    let (that, otherwise) = match written.get_ref() {
        file::Requirement::Bare(that) => (that, &None),
        file::Requirement::Explained { that, otherwise } => (that, otherwise),
    };
    let formula = names::formula(loader, that, written.span(), Dice::Barred, place)?;
    let otherwise = match otherwise {
        Some(text) => sentence(loader, text.trim_end_matches('.'), written.span(), place)?,
        None => {
            let that = that.split_whitespace().collect::<Vec<_>>().join(" ");
            Sentence(vec![Piece::Text(format!("The pack requires that {that}"))])
        }
    };
    Ok(Requirement {
        that: formula,
        otherwise,
    })
}

fn lookup(loader: &Loader, written: &file::Action, place: &mut Place) -> Loaded<Option<Lookup>> {
    let Some(key) = &written.key else {
        let cause = "an action with rows needs a key";
        return loader
            .ensure(written.rows.is_empty(), written.id.span(), cause)
            .map(|()| None);
    };
    let key = names::formula(
        loader,
        &key.get_ref().text(),
        key.span(),
        Dice::Allowed,
        place,
    )?;
    place.locals.insert("key".to_owned(), Local::Input);
    let (mut rows, mut after) = (Vec::new(), place.clone());
    for row in &written.rows {
        let mut branch = place.clone();
        rows.push(read_row(loader, row, &mut branch)?);
        after.locals.append(&mut branch.locals);
        after.effects.widen(branch.effects);
    }
    *place = after;
    let mut sorted: Vec<_> = rows.iter().zip(&written.rows).collect();
    sorted.sort_by_key(|(row, _)| *row.keys.start());
    for [(low, first), (high, second)] in sorted.array_windows() {
        let later = first.span().start.max(second.span().start);
        let apart = low.keys.end() < high.keys.start();
        let shared = *high.keys.start().max(low.keys.end().min(high.keys.end()));
        loader.ensure(
            apart,
            later..later,
            format!("two rows overlap: both match {shared}"),
        )?;
    }
    Ok(Some(Lookup { key, rows }))
}

fn read_row(loader: &Loader, written: &Spanned<file::Row>, place: &mut Place) -> Loaded<Row> {
    let (row, span): (_, Span) = (written.get_ref(), written.span());
    let alone = row.at.is_none() || (row.from, row.to) == (None, None);
    loader.ensure(alone, span.clone(), "a row has either at, or from and to")?;
    let from = within_limits(row.at.or(row.from).unwrap_or(-MAX_NUMBER));
    let to = within_limits(row.at.or(row.to).unwrap_or(MAX_NUMBER));
    let keys = loader.at(span.clone(), from)?..=loader.at(span.clone(), to)?;
    loader.ensure(!keys.is_empty(), span, "this row's from is above its to")?;
    Ok(Row {
        keys,
        text: match &row.text {
            Some(text) => sentence(loader, text.get_ref(), text.span(), place)?,
            None => Sentence(Vec::new()),
        },
        once: names::condition(loader, &row.once, place)?,
        reroll: names::condition(loader, &row.reroll, place)?,
        steps: steps::read(loader, &row.steps, place)?,
    })
}

impl Effects {
    /// Allows for another branch, of which only one will run.
    fn widen(&mut self, other: Self) {
        self.steps = self.steps.max(other.steps);
        self.dice = self.dice.max(other.dice);
        self.depth = self.depth.max(other.depth);
        self.needs_actor |= other.needs_actor;
        self.results.extend(other.results);
    }
}

fn input_kind(written: &file::Input) -> Result<InputKind, String> {
    match written {
        file::Input::Range([least, most]) if least > most => {
            Err("a range is written [least, most]".to_owned())
        }
        file::Input::Range([least, most]) => Ok(InputKind::Range(
            within_limits(*least)?..=within_limits(*most)?,
        )),
        file::Input::Kind(kind) => match fold(kind.trim()).as_str() {
            "flag" => Ok(InputKind::Flag),
            "label" => Ok(InputKind::Label),
            _ => Err("an input in quotes must be \"flag\" or \"label\"".to_owned()),
        },
        file::Input::Words(words) => {
            let words = words
                .iter()
                .map(|word| text::line(word, "a word", NAME_CHARS));
            let words = words.collect::<Result<Vec<_>, _>>()?;
            let distinct: BTreeSet<_> = words.iter().map(|word| text::words(word)).collect();
            let sound = distinct.len() == words.len() && !distinct.contains(&Vec::new());
            (sound && (1..=MAX_WORDS).contains(&words.len()))
                .then_some(InputKind::Words(words))
                .ok_or_else(|| format!("a list has 1 to {MAX_WORDS} different words"))
        }
    }
}
