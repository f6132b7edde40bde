//! The games, and the traits through which the rest of the host uses them without naming one.

pub mod mineopoly;
pub mod musketeers;

use std::fmt::{self, Debug, Display};

use joust_plugin_api::Budget;
use joust_plugin_api::abi::Table;
use joust_plugin_api::musketeers::Position;
use joust_strategies::Builtin;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::fault::Call;
use crate::record::Record;
use crate::seat::Seat;
use crate::seed::Seed;
use crate::worker::Instance;

/// Declares the games: their names as a type, and `with_game!`, which goes from a name to the engine.
macro_rules! registry {
    ($($(#[$doc:meta])* $variant:ident => $engine:ty,)*) => {
        /// A game, by name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
        #[serde(rename_all = "lowercase")]
        pub enum GameName {
            $($(#[$doc])* $variant,)*
        }

        /// Evaluates an expression with `G` standing for the engine of the named game.
        macro_rules! with_game {
            ($name:expr, $G:ident => $body:expr) => {
                match $name {
                    $($crate::games::GameName::$variant => {
                        type $G = $engine;
                        $body
                    })*
                }
            };
        }
        pub(crate) use with_game;
    };
}

registry! {
    /// Mine-opoly
    Mineopoly => crate::games::mineopoly::Mineopoly,
    /// Three Musketeers
    Musketeers => crate::games::musketeers::Musketeers,
}

impl Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(with_game!(self, G => <G as Boundary>::Table::GAME))
    }
}

/// An action as a number, once the engine has accepted it.
pub type Code = u16;

/// Something that a player is told straight after its own action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notice {
    /// Which of the game's notices it is.
    pub kind: u8,
    /// What it says.
    pub value: i32,
}

/// All that the host needs of a game.
pub trait Game: Rules + Boundary + Notation + Frames + Course + Debug {}

impl<G: Rules + Boundary + Notation + Frames + Course + Debug> Game for G {}

/// An engine. It is pure: a game is a function of its start and its actions.
pub trait Rules: Sized + 'static {
    /// The seed and the board.
    type Start: Start;

    /// Raised when a correction changes how games come out, so that a run does not mix the two.
    const RULES_VERSION: u32;
    /// The most actions that a game can have.
    const MOST_ACTIONS: usize;
    /// The action that does nothing, if there is one.
    const PASS: Option<Code>;

    /// The game before its first action.
    fn new(start: &Self::Start) -> Self;

    /// Whose action is next, or `None` when the game is over.
    fn to_act(&self) -> Option<Seat>;

    /// Applies the next action, or says why `code` is not one. [`Self::advance`] must follow.
    fn act(&mut self, code: u32) -> Result<Option<Notice>, String>;

    /// Moves on from an action, and does whatever ends a turn.
    fn advance(&mut self);

    /// How many turns are complete.
    fn turns(&self) -> u32;

    /// Ends the game as a loss for `seat`.
    fn forfeit(&mut self, seat: Seat);

    /// The scores. When the game is over, the higher one wins.
    fn scores(&self) -> [i32; 2];
}

/// What a game begins from.
pub trait Start: Clone + Debug + PartialEq + Send + Sync + Serialize + DeserializeOwned {
    /// The game's seed.
    fn seed(&self) -> Seed;

    /// The same board with another seed.
    #[must_use]
    fn with_seed(&self, seed: Seed) -> Self;

    /// The board's size, in a game that has several.
    fn size(&self) -> Option<i32>;

    /// The flags, beside `--seed`, with which `joust match` begins here.
    fn flags(&self) -> Vec<String>;
}

/// The names of a game's calls, as an entry's author knows them.
pub struct CallNames {
    begin: &'static str,
    act: &'static str,
    notices: &'static [&'static str],
    end: &'static str,
}

impl CallNames {
    /// The name of `call`.
    pub fn of(&self, call: Call) -> &'static str {
        match call {
            Call::Load => "load",
            Call::Create => "create",
            Call::Name => "name",
            Call::Begin => self.begin,
            Call::Act => self.act,
            Call::Notice(kind) => self.notices.get(usize::from(kind)).unwrap_or(&self.act),
            Call::End => self.end,
            Call::Drop => "drop",
        }
    }
}

/// How a game reaches an entry: the calls of its function table, and its view on the wire.
pub trait Boundary: Rules {
    /// The entry's functions.
    type Table: Table;
    /// What one player may see.
    type View<'a>;
    /// A worker's copy of its player's view.
    type Mirror: Default;

    /// What the game calls its own functions.
    const CALLS: CallNames;

    /// Whether the table has every function that the game cannot do without.
    fn is_playable(table: &Self::Table) -> bool;

    /// What `seat` sees now.
    fn view(&self, seat: Seat) -> Self::View<'_>;

    /// What the generator that `seat` is handed starts from.
    fn generator_seed(&self, seat: Seat) -> [u8; 32];

    /// The game's seed.
    fn seed(&self) -> Seed;

    /// Appends what a mirror needs to show `seat`'s view. `mark` is the game's own note of how
    /// much that mirror has, and starts as `None`.
    fn write_view(&self, seat: Seat, mark: &mut Option<u32>, message: &mut Vec<u8>);

    /// Brings a mirror up to date from what [`Self::write_view`] wrote.
    fn read_view<'a>(mirror: &'a mut Self::Mirror, message: &[u8]) -> Option<Self::View<'a>>;

    /// Starts a game.
    fn call_begin(
        entry: &mut Instance<Self::Table>,
        seat: Seat,
        seed: [u8; 32],
        budget: Budget,
        view: Self::View<'_>,
    );

    /// Asks for an action.
    fn call_act(entry: &mut Instance<Self::Table>, view: Self::View<'_>) -> u32;

    /// Delivers a notice.
    fn call_notice(_entry: &mut Instance<Self::Table>, _notice: Notice) {}

    /// Ends a game.
    fn call_end(entry: &mut Instance<Self::Table>, seat: Seat, scores: [i32; 2]);
}

/// How a game is written down and shown.
pub trait Notation: Rules {
    /// The game's name in files and on the command line.
    const NAME: GameName;
    /// The game's name for people.
    const TITLE: &'static str;
    /// What each seat is called.
    const SEATS: [&'static str; 2];

    /// Actions as they are stored.
    fn write_actions(codes: &[Code]) -> String;

    /// The reverse of [`Self::write_actions`].
    fn parse_actions(text: &str) -> Result<Vec<Code>, String>;

    /// One action, for people.
    fn describe_action(code: Code) -> String;

    /// Why the game is over, when it is over by its own rules.
    fn describe_end(&self) -> String;

    /// The state as `joust replay --json` prints it.
    fn state(&self) -> impl Serialize;

    /// The state for a terminal, with styles that the output stream strips where they do not belong.
    fn draw(&self) -> String;
}

/// The files with which a replay page draws a game.
pub struct Artwork {
    /// A script that calls `startViewer` with the function that draws the game's reel.
    pub script: &'static str,
    /// A style sheet.
    pub style: &'static str,
    /// An SVG element of pictures. Those with the ids `seat-0` and `seat-1` stand for the players.
    pub sprites: &'static str,
}

/// How a game is filmed for the replay page, which knows no rules and only draws.
pub trait Frames: Rules {
    /// A game's frames, as its script reads them.
    type Reel: Serialize;

    /// What draws the reel.
    const ARTWORK: Artwork;

    /// A reel for this game, without a frame.
    fn blank_reel(&self) -> Self::Reel;

    /// Adds the game as it stands to the reel.
    fn add_frame(&self, reel: &mut Self::Reel);
}

/// The board that a user asked for on the command line.
#[derive(Clone, Copy, Debug, Default)]
pub struct BoardChoice {
    /// A board's size.
    pub size: Option<i32>,
    /// The pieces to start with.
    pub position: Option<Position>,
}

/// One part of a course's test: a series of games against a built-in.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    /// The built-in.
    pub opponent: &'static str,
    /// The entry's seat.
    pub seat: Seat,
    /// The board's size, in a game that has several.
    pub size: Option<i32>,
    /// The score that the entry must reach. Without one, wins are counted and none is required.
    pub target: Option<i32>,
}

/// How a game's course plays it: its boards, its limits, its opponents and its files.
pub trait Course: Boundary {
    /// What an entry may use unless the command says otherwise.
    const DEFAULT_BUDGET: Budget;
    /// The sizes that a competition plays. A game with one board has none.
    const SIZES: &'static [i32];
    /// What `joust grade` plays.
    const TRIALS: &'static [Trial];
    /// How many games each trial has unless the command says otherwise.
    const GAMES_PER_TRIAL: u32;
    /// The built-in that gets in an entry's way the most.
    const OBSTRUCTOR: &'static str;

    /// The bundled players, weakest first.
    fn builtins() -> &'static [Builtin<Self::Table>];

    /// The start of a single game, or why the choice does not fit this game.
    fn chosen_start(seed: Seed, choice: BoardChoice) -> Result<Self::Start, String>;

    /// A competition's start for one round on one size, or why there is no such size.
    fn competition_start(
        run_seed: Seed,
        round: u32,
        size: Option<i32>,
    ) -> Result<Self::Start, String>;

    /// A competition's starts for one round: one for each size, or just one if there are no sizes.
    fn starts_of_round(
        run_seed: Seed,
        round: u32,
        sizes: &[i32],
    ) -> impl Iterator<Item = Result<Self::Start, String>> {
        let sizes = sizes.iter().copied().map(Some).chain(sizes.is_empty().then_some(None));
        sizes.map(move |size| Self::competition_start(run_seed, round, size))
    }

    /// A game in the format of the course's own replay files, if it has any.
    fn course_replay(_record: &Record<Self>) -> Option<String>
    where
        Self: Game,
    {
        None
    }
}
