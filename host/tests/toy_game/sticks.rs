//! A game that the host knows nothing of. Each seat takes one or two sticks in turn, and is told how
//! many are left. Whoever takes the last wins. Its view is JSON, and it has no Java and no starter.
#![allow(unsafe_code)]

use std::ffi::{CString, c_char};
use std::sync::LazyLock;

use joust::model::{
    Artwork, Board, Boundary, Builtin, CallNames, Code, Description, EntryState, EntryTable, Game,
    Json, Limits, Match, Notice, Seat, Seed, Start, TableRef, Trial, Unfit, c_table,
};
use joust::os::Library;
use joust_plugin_api::Budget;
use joust_plugin_api::abi::{ABI_VERSION, Lifecycle};
use serde_json::{Value, json};

pub struct Sticks;

static DESCRIPTION: LazyLock<Description> = LazyLock::new(|| Description {
    name: "sticks",
    title: "Last Stick",
    seats: ["opener", "closer"],
    calls: CallNames { begin: "begin", act: "take", notices: &["hear"], end: "end" },
    rules_version: 1,
    most_actions: 99,
    pass: None,
    is_solved: false,
    has_openings: false,
    sizes: &[8, 9],
    limits: Limits { cpu_ms: 5000, memory_mib: 64 },
    trials: &[Trial {
        opponent: "timid",
        seat: Seat::First,
        size: Some(8),
        target: Some(1),
        percent: 99,
    }],
    games_per_trial: 5,
    builtins: vec![Builtin { id: "timid", revision: 1, table: &TIMID }],
    obstructor: "timid",
    boundary: Boundary { name: "json", find },
    artwork: Artwork { script: "/* draws sticks */", style: "", sprites: "<svg></svg>" },
    starter: None,
    java: None,
    python: None,
});

impl Game for Sticks {
    fn description(&self) -> &Description {
        &DESCRIPTION
    }

    fn chosen_start(&'static self, seed: Seed, board: Board) -> Result<Start, String> {
        match (board.size.unwrap_or(5), board.position) {
            (size @ 1..100, None) => {
                Ok(Start::new(self, seed, Board { size: Some(size), position: None }))
            }
            _ => Err("a pile has 1 to 99 sticks, and no position".into()),
        }
    }

    fn competition_start(
        &'static self,
        run_seed: Seed,
        round: u32,
        size: Option<i32>,
    ) -> Result<Start, String> {
        self.chosen_start(run_seed.derive("start", round.into()), Board { size, position: None })
    }

    fn new_match(&self, start: &Start) -> Box<dyn Match> {
        let left = start.size().unwrap() as u32;
        Box::new(Pile { seed: start.seed(), left, turns: 0, winner: None })
    }

    fn write_actions(&self, codes: &[Code]) -> String {
        json!(codes).to_string()
    }

    fn parse_actions(&self, text: &str) -> Result<Vec<Code>, String> {
        serde_json::from_str(text).map_err(|error| error.to_string())
    }

    fn describe_action(&self, code: Code) -> String {
        format!("take {code}")
    }
}

struct Pile {
    seed: Seed,
    left: u32,
    turns: u32,
    winner: Option<Seat>,
}

impl Pile {
    fn view(&self) -> Value {
        json!({ "left": self.left })
    }
}

impl Match for Pile {
    fn seed(&self) -> Seed {
        self.seed
    }

    fn to_act(&self) -> Option<Seat> {
        if self.winner.is_some() { None } else { Some(Seat::BOTH[self.turns as usize % 2]) }
    }

    fn act(&mut self, code: u32) -> Result<Option<Notice>, String> {
        if !(1..=self.left.min(2)).contains(&code) {
            return Err(format!("cannot take {code}"));
        }
        self.left -= code;
        if self.left == 0 {
            self.winner = self.to_act();
        }
        Ok(Some(Notice { kind: 0, value: self.left as i32 }))
    }

    fn advance(&mut self) {
        self.turns += 1;
    }

    fn turns(&self) -> u32 {
        self.turns
    }

    fn forfeit(&mut self, seat: Seat) {
        self.winner = Some(seat.other());
    }

    fn scores(&self) -> [i32; 2] {
        Seat::BOTH.map(|seat| (self.winner == Some(seat)).into())
    }

    fn write_view(&self, _: Seat, _: &mut Option<u32>, message: &mut Vec<u8>) {
        serde_json::to_writer(message, &self.view()).unwrap();
    }

    fn describe_end(&self) -> Option<String> {
        Some("the last stick is gone".into())
    }

    fn state(&self) -> Json {
        Box::new(self.view())
    }

    fn draw(&self) -> String {
        format!("[{}]\n", "|".repeat(self.left as usize))
    }

    fn frame(&self, _: &mut Vec<u16>) -> Json {
        self.state()
    }
}

/// A table that any game with a view in JSON could use.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct JsonTable {
    lifecycle: Lifecycle,
    act: Option<unsafe extern "C" fn(view: *const c_char) -> u32>,
}

fn find(library: Library, _: bool) -> Result<TableRef, Unfit> {
    // SAFETY: the table starts with its lifecycle, and holds only numbers and optional functions.
    Ok(Box::leak(Box::new(unsafe { c_table::<JsonTable>(library, "json") }?)))
}

impl EntryTable for JsonTable {
    fn lifecycle(&self) -> &Lifecycle {
        &self.lifecycle
    }

    fn can_act(&self) -> bool {
        self.act.is_some()
    }

    fn begin(&self, _: &mut EntryState, _: Seat, _: [u8; 32], _: Budget, _: &[u8]) -> Option<()> {
        Some(())
    }

    fn act(&self, _: &mut EntryState, view: &[u8]) -> Option<u32> {
        let view = CString::new(view).ok()?;
        // SAFETY: the view ends in NUL, and outlives the call.
        Some(unsafe { self.act?(view.as_ptr()) })
    }

    fn end(&self, _: &mut EntryState, _: Seat, _: [i32; 2]) {}
}

static TIMID: JsonTable = JsonTable {
    lifecycle: Lifecycle {
        version: ABI_VERSION,
        size: size_of::<JsonTable>() as u32,
        create: None,
        destroy: None,
        name: None,
        take_failure: None,
        flush: None,
    },
    act: Some(take_one),
};

extern "C" fn take_one(_: *const c_char) -> u32 {
    1
}
