//! A course's own game. Its entries implement [`Player`](crate::player::Player).
//!
//! A game is a `cdylib` crate that depends on `serde_json`, with one type, the trait [`Game`] and
//! one export line. `joust new-game DIR` writes one, and `joust check DIR` tries it.
//!
//! ```
//! use joust_plugin_api::game::Game;
//! use serde::Serialize;
//! use serde_json::json;
//!
//! /// Each seat takes one or two sticks in turn, and whoever takes the last wins.
//! struct Sticks {
//!     left: u32,
//!     next: usize,
//! }
//!
//! impl Game for Sticks {
//!     const NAME: &str = "sticks";
//!     const SEATS: [&str; 2] = ["first", "second"];
//!
//!     fn new(seed: u64, _size: Option<usize>) -> Self {
//!         Self { left: 10 + (seed % 10) as u32, next: 0 }
//!     }
//!
//!     fn to_act(&self) -> Option<usize> {
//!         (self.left > 0).then_some(self.next)
//!     }
//!
//!     fn legal_actions(&self) -> Vec<u32> {
//!         (1..=self.left.min(2)).collect()
//!     }
//!
//!     fn act(&mut self, action: u32) {
//!         self.left -= action;
//!         self.next = 1 - self.next;
//!     }
//!
//!     fn view(&self, _seat: usize) -> impl Serialize {
//!         json!({ "left": self.left })
//!     }
//!
//!     fn scores(&self) -> [i32; 2] {
//!         if self.next == 1 { [1, 0] } else { [0, 1] }
//!     }
//! }
//!
//! joust_plugin_api::export_game!(Sticks);
//! ```
//!
//! Hidden cards need only a [view](Game::view) that leaves them out. For a simultaneous move, let
//! the seats act one after the other, and keep the first choice out of the second seat's view.

mod picture;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

pub use self::picture::{Cell, Picture};
use crate::Budget;
use crate::draw::Ink;

/// A generator for a game's chance, which gives the same numbers on every machine.
///
/// ```
/// use joust_plugin_api::game::GameRng;
/// use joust_plugin_api::rand::{SeedableRng, seq::SliceRandom};
///
/// let mut deck: Vec<u8> = (0..52).collect();
/// deck.shuffle(&mut GameRng::seed_from_u64(7));
/// ```
pub type GameRng = rand::rngs::ChaCha8Rng;

/// The rules of a game for the seats 0 and 1. A value is one game in progress.
///
/// Joust stores only the seed, the size and the actions, so all else must follow from those. A
/// panic in any call stops the command, and costs no entry a game.
#[expect(unused_variables, reason = "the names document the calls that have a default")]
pub trait Game: Sized {
    /// Its name in files: one word of letters, digits, `_` and `-`.
    const NAME: &'static str;
    /// What each seat is called, in one such word.
    const SEATS: [&'static str; 2];
    /// Its name for people.
    const TITLE: &'static str = Self::NAME;
    /// The colour of each seat on the replay page.
    const COLORS: [Ink; 2] = [Ink::Red, Ink::Blue];
    /// The sizes that it is played in, if it has several. A single game takes the first.
    const SIZES: &'static [usize] = &[];
    /// What an entry may use in one game, unless the competition says otherwise.
    const BUDGET: Budget = Budget::new(Duration::from_secs(10), 512 << 20);
    /// A game with more actions than this is taken to be endless. The most is 100,000.
    const MOST_ACTIONS: usize = 10_000;
    /// What `joust grade` plays. Without any, it plays each seat and asks only for no fault.
    const TEST: &'static [Part] = &[];
    /// The path and text of each file that `joust new` adds to an entry, such as rules to search
    /// with. A source file goes only to entries in its language, and may replace the usual starter.
    const FILES: &'static [(&'static str, &'static str)] = &[];
    /// JavaScript whose function `drawPicture` draws on the replay page in place of the grid.
    const SCRIPT: Option<&'static str> = None;

    /// The game before its first action. Draw all chance from `seed`, which no entry is told.
    /// `size` is one of [`Self::SIZES`], or `None` if there are none.
    fn new(seed: u64, size: Option<usize>) -> Self;

    /// The seat whose action is next, or `None` once the game is over.
    fn to_act(&self) -> Option<usize>;

    /// What that seat may do, which is at least one thing. It is told these numbers in this order.
    fn legal_actions(&self) -> Vec<u32>;

    /// Carries out one of the legal actions. Joust never passes another.
    fn act(&mut self, action: u32);

    /// All that `seat` may know, as a struct or a `json!({ … })`. Joust adds `legal_actions`.
    fn view(&self, seat: usize) -> impl Serialize;

    /// The score of each seat, once the game is over. The higher one wins.
    fn scores(&self) -> [i32; 2];

    /// What both seats are told before the first action, as a struct or a `json!({ … })`.
    #[expect(clippy::zero_sized_map_values, reason = "a set would be `[]` in JSON, and not `{}`")]
    fn configuration(&self) -> impl Serialize {
        BTreeMap::<(), ()>::new()
    }

    /// An action in words, such as "column 3".
    fn describe_action(action: u32) -> String {
        action.to_string()
    }

    /// The game as `seat` sees it, or all of it for `None`. Without a picture, the views are shown.
    fn picture(&self, seat: Option<usize>) -> Option<Picture> {
        None
    }
}

/// One part of a game's test: a series of games against the built-in `random`.
///
/// ```
/// use joust_plugin_api::game::Part;
///
/// const TEST: &[Part] = &[Part::new(0, 90), Part::new(1, 80).on_size(12)];
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Part {
    seat: usize,
    size: Option<usize>,
    win_percent: u8,
}

impl Part {
    /// A part that an entry in `seat` passes by winning this share of the games.
    pub const fn new(seat: usize, win_percent: u8) -> Self {
        Self { seat, size: None, win_percent }
    }

    /// The same on another size than the first.
    #[must_use]
    pub const fn on_size(self, size: usize) -> Self {
        Self { size: Some(size), ..self }
    }
}

/// Exports a [`Game`](crate::game::Game) as this library's game. The crate must depend on
/// `serde_json`. See [`game`](crate::game) for an example.
#[macro_export]
macro_rules! export_game {
    ($game:ty) => {
        $crate::__json!(JoustJson);
        $crate::__export!($crate::abi::rules::ExportGame<$game, JoustJson>);

        // By this, the host tells a game from an entry before it runs any of the library.
        #[unsafe(export_name = "joust_rules_v1")]
        static JOUST_RULES: u32 = $crate::abi::ABI_VERSION;
    };
}
