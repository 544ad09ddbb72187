//! Loads steps and sentences, and bounds what a run can do.

use super::actions::local;
use super::names::{Dice, Effects, Local, Place, unknown};
use super::parts::usable_name;
use super::{Loaded, Loader, Span, TEXT_CHARS};
use crate::engine::{fold, list};
use crate::games::table::formula::{Address, Formula, MAX_DICE};
use crate::games::table::pack::file::Text;
use crate::games::table::pack::{Chore, Piece, Sentence, Step};

const MAX_STEPS: u32 = 200;
/// How many runs can be within one another.
const MAX_DEPTH: u32 = 4;

impl Loader<'_> {
    /// The actions in an order that puts each after those that it runs.
    pub(super) fn running_order(&self) -> Loaded<Vec<usize>> {
        let mut runs = Vec::new();
        for action in &self.file.action {
            let rows = action.rows.iter().flat_map(|row| &row.get_ref().steps);
            let steps = action.steps.iter().chain(rows);
            let targets = steps.filter_map(|step| Some((step, self.target(step)?)));
            let targets = targets.map(|(step, target)| Ok((step.span(), target?)));
            runs.push(targets.collect::<Loaded<Vec<_>>>()?);
        }
        let mut order = Vec::new();
        for action in 0..runs.len() {
            self.visit(&mut vec![action], &runs, &mut order)?;
        }
        Ok(order)
    }

    /// Adds the last action of `path` to `order`, after all that it runs.
    fn visit(
        &self,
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
                    .map(|&it| format!("“{}”", self.pack.actions[it].id));
                let cause = format!("running {} makes a cycle", list(ids, "and"));
                return Err(self.text.fault(span.clone(), cause));
            }
            path.push(*target);
            self.visit(path, runs, order)?;
            path.pop();
        }
        order.push(action);
        Ok(())
    }

    /// The action that a step runs, if it is such a step.
    fn target(&self, step: &Text) -> Option<Loaded<usize>> {
        let text = fold(step.get_ref());
        let ["run", id] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return None;
        };
        let known = || self.pack.actions.iter().map(|action| &action.id);
        let found = known().position(|other| other == id);
        Some(self.at(
            step.span(),
            found.ok_or_else(|| unknown("action", id, known())),
        ))
    }

    pub(super) fn steps(&self, written: &[Text], place: &mut Place) -> Loaded<Vec<Step>> {
        written.iter().map(|step| self.step(step, place)).collect()
    }

    fn step(&self, written: &Text, place: &mut Place) -> Loaded<Step> {
        let span = written.span();
        place.effects.steps += 1;
        let step = match self.target(written).transpose()? {
            Some(action) => self.at(span.clone(), self.run(action, place))?,
            None => {
                let form = "a step is written “NAME = FORMULA” or “run ACTION”";
                let parts = written
                    .get_ref()
                    .split_once('=')
                    .and_then(|(name, formula)| {
                        Some((name.parse::<Formula>().ok()?.as_address()?.clone(), formula))
                    });
                let (address, formula) = self.at(span.clone(), parts.ok_or(form))?;
                let formula = self.formula(formula.trim(), span.clone(), Dice::Allowed, place)?;
                self.at(span.clone(), self.assign(&address, place))?;
                Step::Set(address, formula)
            }
        };
        self.at(span, place.effects.within_limits()).map(|()| step)
    }

    fn assign(&self, address: &Address, place: &mut Place) -> Result<(), String> {
        let id = &address.id;
        match place.locals.get(id) {
            Some(Local::Input | Local::Label) if address.is_bare() => Err(format!(
                "“{id}” is given to the action, so a step cannot set it"
            )),
            _ if self.pack.tracker(id).is_some() || !address.is_bare() => {
                self.counter(address, place).map(drop)
            }
            _ => usable_name(id).map(|()| place.add_result(id)),
        }
    }

    fn run(&self, index: usize, place: &mut Place) -> Result<Step, String> {
        let action = &self.pack.actions[index];
        let (id, effects) = (
            &action.id,
            self.summaries[index].clone().unwrap_or_default(),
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
    pub(super) fn furnish_phases(&mut self) -> Loaded<()> {
        for (index, written) in self.file.phases().enumerate() {
            let seats = self.pack.phases[index].seats.len() as u32;
            let (mut place, mut total) = (Place::acting(), Effects::default());
            for text in &written.start {
                let step = self.step(text, &mut place)?;
                let effects = std::mem::take(&mut place.effects);
                let times = if effects.needs_actor { seats } else { 1 };
                total.steps += effects.steps * times;
                total.dice += effects.dice * times;
                self.at(text.span(), total.within_limits())?;
                self.pack.phases[index].start.push(Chore {
                    step,
                    for_each_seat: effects.needs_actor,
                });
            }
            self.pack.phases[index].rolls = total.dice > 0;
        }
        Ok(())
    }

    /// Text in which `{name}` stands for a value, and a doubled brace for a brace.
    pub(super) fn sentence(&self, text: &str, span: Span, place: &mut Place) -> Loaded<Sentence> {
        let text = self.at(span.clone(), self.visible_line(text, "a text", TEXT_CHARS))?;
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
                Some(Local::Label) => self.at(span.clone(), hole.parse())?,
                _ => self.formula(hole, span.clone(), Dice::Barred, place)?,
            };
            pieces.push(Piece::Value(value));
            rest = after;
        }
        pieces.push(words(rest));
        Ok(Sentence(pieces))
    }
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
