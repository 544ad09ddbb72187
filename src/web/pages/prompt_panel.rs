//! The part of a game's page that takes orders: prompts, offers, and the box for typed orders.

use askama::Template;
use askama::filters::HtmlSafe;

use super::accordion::{Accordion, OrderOutcome};
use super::frame::GameFrame;
use super::menu::AnswerMenu;
use super::offer::{OfferCard, OfferPlace, OpenOffers};
use super::orders;
use super::parts::{AnswerForm, FormSize, PageQuery, Rejected, form_id, fresh_key, seen};
use crate::engine::offers::Talk;
use crate::engine::standing::is_standing;
use crate::engine::{
    Answer, Event, Field, FieldKind, Need, Panel, Prose, Prospect, Refusal, Seat, Words, in_words,
    percent,
};
use crate::service::{OpenPrompt, PlayState, limits};

/// The id of the form for typed orders.
const TYPED: &str = "typed";
const MOST_UNFOLDED: usize = 2;

#[derive(Template)]
#[template(path = "game/prompt_panel.html")]
pub struct PromptPanel<'a> {
    frame: &'a GameFrame,
    play: &'a PlayState,
    /// None while no order would be heard.
    prompts: &'a [OpenPrompt],
    briefing: Vec<Prose>,
    pub worksheets: Vec<Panel>,
    offers: &'a OpenOffers,
    page_query: &'a PageQuery,
    rejected: Option<&'a Rejected>,
    /// Whether its forms are many small tools. The page then tells what an order did at that order's form.
    pub has_tools: bool,
    outcome: Option<OrderOutcome<'a>>,
}

impl HtmlSafe for PromptPanel<'_> {}

/// Orders in words, or as they were written if the game has no words for them.
#[derive(Template)]
#[template(path = "game/orders.html")]
struct QuotedOrders {
    text: String,
    words: Option<String>,
}

impl HtmlSafe for QuotedOrders {}

impl<'a> PromptPanel<'a> {
    pub fn new(
        frame: &'a GameFrame,
        play: &'a PlayState,
        offers: &'a OpenOffers,
        page_query: &'a PageQuery,
        rejected: Option<&'a Rejected>,
    ) -> Self {
        let prompts = if frame.can_order() {
            &play.prompts[..]
        } else {
            &[]
        };
        Self {
            frame,
            play,
            prompts,
            briefing: play.view.briefing(),
            worksheets: play.view.worksheets(),
            page_query,
            offers,
            rejected,
            has_tools: false,
            outcome: None,
        }
    }

    /// For a table, and any game with no map. `events` are those of the visitor's last order.
    pub fn with_tools(self, events: &'a [Event]) -> Self {
        let outcome = OrderOutcome {
            roster: self.frame.roster(),
            form: self.page_query.get("sent"),
            events,
        };
        Self {
            has_tools: true,
            outcome: (!events.is_empty()).then_some(outcome),
            ..self
        }
    }

    pub fn shows_outcome(&self) -> bool {
        self.outcome.is_some()
    }

    /// Whether a click on the map can answer anything.
    pub fn names_a_place(&self) -> bool {
        let on_map = |field: &Field| match &field.kind {
            FieldKind::Choice { choices } => choices.iter().any(|it| it.place.is_some()),
            _ => false,
        };
        let mut answers = self.prompts.iter().flat_map(|it| &it.prompt.answers);
        answers.any(|answer| answer.place.is_some() || answer.fields.iter().any(on_map))
    }

    /// Whether the question needs most of the width of the page, for a table or for its working.
    pub fn is_wide(&self) -> bool {
        let mut answers = self.prompts.iter().flat_map(|it| &it.prompt.answers);
        let worked = !self.prompts.is_empty() && !self.worksheets.is_empty();
        !self.has_tools && (worked || answers.any(|answer| !answer.facts.is_empty()))
    }

    /// Among many questions, those that need no answer wait to be opened.
    fn is_folded(&self, open_prompt: &OpenPrompt) -> bool {
        let refused = || {
            self.forms(open_prompt)
                .iter()
                .any(|it| it.rejection().is_some())
        };
        let mut optional = self.prompts.iter().filter(|it| self.has_accordion(it));
        let is_chief = optional
            .next()
            .is_some_and(|first| first.id == open_prompt.id);
        let wanted = is_chief || self.outcome_in(open_prompt).is_some() || refused();
        open_prompt.prompt.need == Need::Optional && self.prompts.len() > MOST_UNFOLDED && !wanted
    }

    fn has_accordion(&self, open_prompt: &OpenPrompt) -> bool {
        self.has_tools && open_prompt.prompt.need == Need::Optional
    }

    fn accordion(&self, open_prompt: &OpenPrompt) -> Accordion<'a> {
        let mut forms = self.forms(open_prompt);
        for form in &mut forms {
            form.room = FormSize::Compact;
            form.hidden.push(("page_query", self.page_query.query()));
            ask_for_outcome(form);
        }
        Accordion::new(forms, self.outcome)
    }

    fn outcome_in(&self, open_prompt: &OpenPrompt) -> Option<OrderOutcome<'a>> {
        let from =
            |it: &OrderOutcome| it.form.rsplit_once('-').unzip().0 == Some(open_prompt.prompt.key);
        self.outcome.filter(from)
    }

    /// The outcome, if its prompt is still here and its form is not: some can be used only once.
    fn orphan_in(&self, open_prompt: &OpenPrompt) -> Option<OrderOutcome<'a>> {
        let gone = |it: &OrderOutcome| {
            self.forms(open_prompt)
                .iter()
                .all(|form| form.id != it.form)
        };
        self.outcome_in(open_prompt).filter(gone)
    }

    /// The outcome, if it has no prompt to stand in.
    fn orphan(&self) -> Option<OrderOutcome<'a>> {
        let mut homes = self.prompts.iter().filter(|it| self.has_accordion(it));
        self.outcome
            .filter(|_| homes.all(|open_prompt| self.outcome_in(open_prompt).is_none()))
    }

    fn menu(&self, open_prompt: &OpenPrompt) -> AnswerMenu<'a> {
        let mut forms = self.forms(open_prompt);
        // The last answer to come in may open everyone's, which its giver must not miss.
        let filled = forms.iter_mut().filter(|it| !it.answer.fields.is_empty());
        filled.filter(|_| self.has_tools).for_each(ask_for_outcome);
        AnswerMenu::new(self.frame, self.page_query, &open_prompt.prompt, forms)
    }

    fn forms(&self, open_prompt: &OpenPrompt) -> Vec<AnswerForm<'a>> {
        // Of several answers none stands out, which would read as advice.
        let lead = open_prompt.prompt.need == Need::Owed && open_prompt.prompt.answers.len() == 1;
        let answers = open_prompt.prompt.answers.iter().cloned();
        self.group(open_prompt.prompt.key, &open_prompt.id, answers, lead)
    }

    /// How many of the prompts are owed. They come first.
    fn owed(&self) -> usize {
        let prompts = self.prompts.iter();
        prompts.filter(|it| it.prompt.need == Need::Owed).count()
    }

    fn cards(&self) -> impl Iterator<Item = OfferCard<'a>> {
        self.offers
            .cards(self.frame, OfferPlace::GamePage, self.rejected)
    }

    /// Among many, the later ones wait to be opened.
    fn offers_to_answer(&self) -> Vec<OfferCard<'a>> {
        let mut cards = Vec::from_iter(self.cards().filter(OfferCard::awaits_me));
        for card in cards.iter_mut().skip(MOST_UNFOLDED) {
            card.place = OfferPlace::Folded;
        }
        cards
    }

    fn offers_waiting(&self) -> String {
        match self.offers_to_answer().len() {
            1 => "An offer waits for your answer".to_owned(),
            many => format!("{many} offers wait for your answer"),
        }
    }

    /// The visitor's seat, while it can give orders.
    fn me(&self) -> Option<Seat> {
        self.frame.game.seat.filter(|_| self.frame.can_order())
    }

    /// The forms for one question. With `lead`, the first button stands out.
    fn group(
        &self,
        name: &str,
        prompt: &str,
        answers: impl Iterator<Item = Answer>,
        lead: bool,
    ) -> Vec<AnswerForm<'a>> {
        let forms = answers.enumerate().map(|(index, answer)| AnswerForm {
            roster: self.frame.roster(),
            id: form_id(name, &answer),
            action: self.frame.action("/orders"),
            hidden: [("key", fresh_key()), ("prompt", prompt.to_owned())]
                .into_iter()
                .chain(answer.by_position.then(|| ("seen", seen(&answer))))
                .collect(),
            draft: self.draft_name(name, &answer),
            answer,
            primary: lead && index == 0,
            room: FormSize::Ample,
            rejected: self.rejected,
        });
        forms.collect()
    }

    /// Someone who plays alone against bots is taught each question, as long as the game is young.
    fn lesson(&self, open_prompt: &OpenPrompt) -> Option<&'static str> {
        let (game, guide) = (&self.frame.game, self.frame.roster().guide);
        let is_taught = game.people().len() == 1
            && game.sandbox.is_none()
            && self.play.report <= guide.taught_reports;
        let lesson = guide
            .lessons
            .get(open_prompt.prompt.key)
            .filter(|_| is_taught);
        lesson.map(String::as_str)
    }

    fn own_prospect(&self) -> Option<Prospect> {
        self.play
            .view
            .forecast()?
            .of(self.frame.game.seat?)
            .cloned()
    }

    /// The one press that leaves the usual standing orders.
    fn routine_form(&self) -> Option<AnswerForm<'a>> {
        let answers = self.me().and(self.play.routine())?.answers;
        self.group("routine", "", answers.into_iter(), false).pop()
    }

    fn draft_name(&self, group: &str, answer: &Answer) -> Option<String> {
        let is_long = |field: &Field| matches!(field.kind, FieldKind::Lines { .. });
        let name = || self.frame.draft_name(&form_id(group, answer));
        answer.fields.iter().any(is_long).then(name)
    }

    /// The id of the prompt that a move on the board answers.
    fn counters_prompt(&self) -> Option<&str> {
        Some(
            &self
                .prompts
                .iter()
                .find(|it| it.prompt.key == "counters")?
                .id,
        )
    }

    /// Typed orders answer the question in sight, or with none, the phase.
    fn typed_prompt(&self) -> &str {
        let first = self.prompts.first();
        first.map_or(&self.play.deal_prompt, |open_prompt| &open_prompt.id)
    }

    fn typed_refusal(&self) -> Option<&Refusal> {
        let shown = self.frame.can_order();
        let rejected = self.rejected.filter(|it| shown && it.came_from(TYPED));
        rejected.map(|it| &it.refusal)
    }

    fn orders(&self, text: &str) -> QuotedOrders {
        // A form can add a note or a standing order to its answer.
        let answers = text.lines().filter(|line| {
            !Talk::is_note(line) && !Words::new(line).is_ok_and(|it| is_standing(&it))
        });
        QuotedOrders {
            words: in_words(&*self.play.view, &Vec::from_iter(answers).join("\n")),
            text: text.to_owned(),
        }
    }

    fn kept_text(&self) -> String {
        let text = self.rejected.map(|it| orders::text_of(&it.fields));
        text.unwrap_or_default()
    }

    /// The rejected form, if it is no longer on the page to show its own refusal.
    fn stray(&self) -> Option<&Rejected> {
        let rejected = self.rejected.filter(|_| self.typed_refusal().is_none())?;
        let mut forms = self.prompts.iter().flat_map(|it| self.forms(it));
        let is_shown = forms.any(|form| form.rejection().is_some())
            || self.cards().any(|it| it.shows_refusal());
        (!is_shown).then_some(rejected)
    }
}

/// Sending the form will lead to what came of it.
fn ask_for_outcome(form: &mut AnswerForm) {
    let fields = [("sent", form.id.clone()), ("at", "outcome".to_owned())];
    form.hidden.extend(fields);
}
