//! What the host asks of a game's code. It takes no answer on trust.

use crate::model::Seat;

/// What a game did in place of answering, such as "it panicked at src/lib.rs:7:5: no card".
#[derive(Clone, Debug)]
pub struct Bug(pub String);

/// A game's code. Many matches are in progress at once, on any threads.
pub trait Rules: Send + Sync + 'static {
    /// A match before its first action.
    fn start(&self, seed: u64, size: Option<i32>) -> Result<Box<dyn State>, Bug>;

    /// An action in words, unless its number is all there is to say.
    fn describe_action(&self, action: u32) -> Result<Option<String>, Bug>;
}

/// One match. Its calls are those of [`joust_plugin_api::game::Game`], with JSON as text.
pub trait State {
    /// The seat whose action is next.
    fn to_act(&self) -> Result<Option<i64>, Bug>;

    /// What that seat may do.
    fn legal_actions(&self) -> Result<Vec<i64>, Bug>;

    /// Carries out one of those.
    fn act(&mut self, action: u32) -> Result<(), Bug>;

    /// All that `seat` may know.
    fn view(&self, seat: Seat) -> Result<String, Bug>;

    /// What both seats are told before the first action.
    fn configuration(&self) -> Result<String, Bug>;

    /// The scores, once it is over.
    fn scores(&self) -> Result<[i64; 2], Bug>;

    /// The match as `seat` sees it, or all of it, if the game draws.
    fn picture(&self, seat: Option<Seat>) -> Result<Option<String>, Bug>;
}
