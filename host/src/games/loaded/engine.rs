//! A match of a loaded game. It holds the game to its word, and ends at the game's first bug.

use std::cell::{OnceCell, RefCell};

use joust_plugin_api::draw::Ink;
use serde::Serialize;
use serde_json::value::RawValue;

use super::facts::Facts;
use super::picture::Picture;
use super::rules::{Bug, Rules, State};
use super::{drawing, starter, view};
use crate::model::{Code, HostError, Json, Match, Notice, Precedent, Seat, Seed, Start, Window};
use crate::support::text::{counted, printable};

/// The largest action. Every language has an `int` that holds it.
const LARGEST_ACTION: i64 = i32::MAX as i64;
/// How many numbers a message lists.
const MOST_LISTED: usize = 30;

/// Each action is a turn.
pub struct LoadedMatch {
    facts: &'static Facts,
    rules: &'static dyn Rules,
    start: Start,
    /// It is missing only after a bug.
    state: Option<Box<dyn State>>,
    actions: Vec<Code>,
    to_act: Option<Seat>,
    legal: Vec<Code>,
    scores: [i32; 2],
    bug: OnceCell<String>,
    /// The pictures of the latest frame: the whole, and what each seat saw.
    filmed: RefCell<(Picture, [Picture; 2])>,
}

/// What `viewer.js` is given.
#[derive(Serialize)]
struct Reel {
    colors: [Ink; 2],
    script: Option<&'static str>,
    frames: Vec<Json>,
}

/// A moment on the replay page. Its pictures leave out the rows that the frame before had.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    whole: Picture,
    /// What each seat sees, where that is something else.
    seats: [Option<Picture>; 2],
    to_act: Option<Seat>,
    /// What that seat's entry is sent.
    view: Option<String>,
}

/// A moment as `joust replay --json` prints it.
#[derive(Serialize)]
struct Moment {
    turn: u32,
    to_act: Option<Seat>,
    legal_actions: Vec<Code>,
    scores: [i32; 2],
    configuration: Option<Box<RawValue>>,
    views: [Option<Box<RawValue>>; 2],
    picture: Picture,
}

impl LoadedMatch {
    pub fn new(facts: &'static Facts, rules: &'static dyn Rules, start: &Start) -> Self {
        let mut game = Self {
            facts,
            rules,
            start: start.clone(),
            state: None,
            actions: Vec::new(),
            to_act: None,
            legal: Vec::new(),
            scores: [0; 2],
            bug: OnceCell::new(),
            filmed: RefCell::default(),
        };
        let state = rules.start(start.seed().0.cast_unsigned(), start.size());
        game.state = game.noting("as it started", state);
        game.look_ahead();
        game
    }

    /// What both seats are told at the start.
    pub fn configuration(&self) -> String {
        let json =
            self.ask("in `configuration`", |state| view::configuration(state.configuration()?));
        json.unwrap_or_else(|| "{}".into())
    }

    /// What `seat` is sent. It has legal actions only in its own turn, since those may be secret.
    pub fn view(&self, seat: Seat) -> String {
        let legal = if self.to_act == Some(seat) { &self.legal[..] } else { &[] };
        let json =
            self.ask("in `view`", |state| view::with_legal_actions(legal, state.view(seat)?));
        json.unwrap_or_else(|| r#"{"legal_actions":[0]}"#.into())
    }

    /// The answer of a call, unless it or an earlier one has shown a bug.
    fn ask<T>(&self, when: &str, call: impl FnOnce(&dyn State) -> Result<T, Bug>) -> Option<T> {
        let state = self.state.as_deref().filter(|_| self.bug.get().is_none())?;
        self.noting(when, call(state))
    }

    fn noting<T>(&self, when: &str, answer: Result<T, Bug>) -> Option<T> {
        answer.map_err(|Bug(what)| self.bug.get_or_init(|| self.report(when, &what))).ok()
    }

    fn report(&self, when: &str, what: &str) -> String {
        let size =
            self.start.size().map(|size| format!(" and the size {size}")).unwrap_or_default();
        let moment = match self.actions.len() {
            0 => "before the first action".into(),
            1..=MOST_LISTED => format!("after the actions {}", listed(&self.actions)),
            count => format!("after {count} actions"),
        };
        let (what, seed) = (printable(what.trim_end()), self.start.seed());
        format!("{when}, {what} (with the seed {seed}{size}, {moment})")
    }

    /// Finds out who acts next and what they may do, or else the scores.
    fn look_ahead(&mut self) {
        self.to_act = self.ask("in `to_act`", seat_to_act).flatten();
        if self.to_act.is_none() {
            self.legal.clear();
            self.scores = self.ask("in `scores`", scores).unwrap_or_default();
        } else if self.actions.len() < self.facts.most_actions {
            self.legal = self.ask("in `legal_actions`", legal_actions).unwrap_or_default();
        } else {
            let most = counted(self.facts.most_actions, "action");
            let advice = "end every game by a rule, or raise its limit on actions";
            let when = format!("after {most}, which is its limit");
            self.noting::<()>(&when, Err(Bug(format!("it is still not over; {advice}"))));
        }
    }

    fn picture(&self, seat: Option<Seat>) -> Picture {
        let drawn = self.ask("in `picture`", |state| {
            state.picture(seat)?.as_deref().map(Picture::parse).transpose()
        });
        drawn.flatten().unwrap_or_else(|| {
            let seen = |own: &Seat| seat.is_none_or(|seat| seat == *own);
            let views = Seat::BOTH.map(|seat| self.view(seat));
            let named = |seat: Seat| (&*self.facts.seats[seat], &*views[seat]);
            Picture::of_views(Seat::BOTH.into_iter().filter(seen).map(named))
        })
    }

    fn drawn(&self, window: Option<Window>) -> String {
        let picture = self.picture(None);
        self.check().map_or_else(|bug| format!("{bug}\n"), |()| drawing::draw(&picture, window))
    }
}

fn seat_to_act(state: &dyn State) -> Result<Option<Seat>, Bug> {
    let seat = |number: i64| {
        let seat = u8::try_from(number).ok().and_then(|number| number.try_into().ok());
        seat.ok_or_else(|| Bug(format!("it named the seat {number}, and the seats are 0 and 1")))
    };
    state.to_act()?.map(seat).transpose()
}

fn legal_actions(state: &dyn State) -> Result<Vec<Code>, Bug> {
    let listed = state.legal_actions()?;
    if listed.is_empty() {
        let advice = "end the game there, or give the seat an action that passes";
        return Err(Bug(format!("it listed nothing for a seat that is to act; {advice}")));
    }
    let code = |action: i64| match action {
        0..=LARGEST_ACTION => Ok(action as Code),
        _ => Err(Bug(format!("it listed {action}, and an action is 0 to {LARGEST_ACTION}"))),
    };
    listed.into_iter().map(code).collect()
}

fn scores(state: &dyn State) -> Result<[i32; 2], Bug> {
    let fitting = |score: i64| {
        i32::try_from(score).map_err(|_| Bug(format!("it gave {score}, which needs over 32 bits")))
    };
    let [first, second] = state.scores()?;
    Ok([fitting(first)?, fitting(second)?])
}

fn listed(codes: &[Code]) -> String {
    let shown = codes.iter().take(MOST_LISTED).map(ToString::to_string);
    let more = (codes.len() > MOST_LISTED).then(|| "…".into());
    shown.chain(more).collect::<Vec<_>>().join(" ")
}

impl Match for LoadedMatch {
    fn seed(&self) -> Seed {
        self.start.seed()
    }

    fn check(&self) -> Result<(), HostError> {
        let bug = |bug: &String| HostError::Game { game: &self.facts.name, bug: bug.clone() };
        self.start.game().check_loaded()?;
        self.bug.get().map(bug).map_or(Ok(()), Err)
    }

    fn to_act(&self) -> Option<Seat> {
        self.to_act.filter(|_| self.bug.get().is_none())
    }

    fn act(&mut self, code: u32) -> Result<Option<Notice>, String> {
        let Some(state) = self.state.as_mut().filter(|_| self.bug.get().is_none()) else {
            return Ok(None);
        };
        if !self.legal.contains(&code) {
            let (code, legal) = (code.cast_signed(), listed(&self.legal));
            return Err(format!("{code} is none of the legal actions, which are {legal}"));
        }
        if let Err(bug) = state.act(code) {
            let when =
                format!("it listed the action {code} as legal, and then refused it: in `act`");
            self.noting::<()>(&when, Err(bug));
        }
        self.actions.push(code);
        self.look_ahead();
        Ok(None)
    }

    fn advance(&mut self) {}

    fn turns(&self) -> u32 {
        self.actions.len() as u32
    }

    fn forfeit(&mut self, seat: Seat) {
        self.to_act = None;
        self.legal.clear();
        self.scores = seat.arrange(0, 1);
    }

    fn scores(&self) -> [i32; 2] {
        self.scores
    }

    /// An entry is sent the configuration first, and from then on its view.
    fn write_view(&self, seat: Seat, mark: &mut Option<u32>, message: &mut Vec<u8>) {
        let json = if mark.replace(0).is_none() { self.configuration() } else { self.view(seat) };
        message.extend_from_slice(json.as_bytes());
    }

    fn state(&self) -> Json {
        Box::new(Moment {
            turn: self.turns(),
            to_act: self.to_act(),
            legal_actions: self.legal.clone(),
            scores: self.scores,
            configuration: RawValue::from_string(self.configuration()).ok(),
            views: Seat::BOTH.map(|seat| RawValue::from_string(self.view(seat)).ok()),
            picture: self.picture(None),
        })
    }

    fn draw(&self) -> String {
        self.drawn(None)
    }

    fn draw_within(&self, window: Window) -> String {
        self.drawn(Some(window))
    }

    fn frame(&self, _: &mut Vec<u16>) -> Json {
        // The page has words for each action too, and only a match can report a bug in those.
        if let Some(&last) = self.actions.last() {
            self.noting("in `describe_action`", self.rules.describe_action(last));
        }
        let (whole, seen) = (self.picture(None), Seat::BOTH.map(|seat| self.picture(Some(seat))));
        let before = self.filmed.take();
        let own =
            |seat: Seat| (seen[seat] != whole).then(|| seen[seat].changes_from(&before.1[seat]));
        let frame = Frame {
            whole: whole.changes_from(&before.0),
            seats: Seat::BOTH.map(own),
            to_act: self.to_act(),
            view: self.to_act().map(|seat| self.view(seat)),
        };
        self.filmed.replace((whole, seen));
        Box::new(frame)
    }

    fn reel(&self, frames: Vec<Json>) -> Json {
        Box::new(Reel { colors: self.facts.colors, script: self.facts.script.as_deref(), frames })
    }

    fn test_body(&self, seat: Seat, precedent: &Precedent) -> Option<String> {
        let configuration = Self::new(self.facts, self.rules, &self.start).configuration();
        let texts = [&*configuration, &self.view(seat)];
        let limits = self.facts.limits();
        Some(starter::test_body(seat, limits, texts, &self.legal, precedent))
    }
}
