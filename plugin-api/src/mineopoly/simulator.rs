use super::engine::{Engine, Grid, Notice};
use super::{Action, Color, Item, JavaRandom, MinePlayerStrategy, Point, Setup, View, rules};

/// A game on the engine that Joust itself plays on. Clone it to look ahead.
///
/// ```
/// use joust_plugin_api::mineopoly::{Action, Point, Resource, Scenario, Simulator};
///
/// // In an entry, this view is the one that `turn_action` is given.
/// let scenario = Scenario::new(14).position(Point::new(2, 10)).carrying(Resource::Ruby, 2);
/// let view = scenario.view();
///
/// let now = Simulator::from_view(&view);
/// let best = Action::ALL.into_iter().max_by_key(|&action| {
///     let mut future = now.clone();
///     future.step(action);
///     future.score(view.color())
/// });
/// assert_eq!(best, Some(Action::MoveRight));
/// ```
///
/// It also plays whole games. This is the course's `getStrategyWinPercent`:
///
/// ```
/// use joust_plugin_api::mineopoly::{Color, RandomStrategy, Simulator, rules};
/// # type Digger = RandomStrategy;
///
/// let wins = (0..100).filter(|&seed| {
///     let mut game = Simulator::new(14, seed);
///     game.play(&mut Digger::default(), &mut RandomStrategy::default());
///     game.score(Color::Red) >= rules::target_score(14)
/// });
/// # assert_eq!(wins.count(), 0);
/// ```
///
/// # As text
///
/// A game prints as text that holds all of it, and `parse` reads that back. On the board:
///
/// | Symbol | Meaning |
/// | --- | --- |
/// | `.` `R` `B` `+` | An empty tile, red's and blue's markets, a recharger |
/// | `d` `e` `r` | Diamond, emerald and ruby ore. A digit after it counts its hits. |
/// | `*d` `*e` `*r` | A gem on the ground |
/// | `A` | An autominer |
/// | `@` `&` | The red and the blue robot |
///
/// ```
/// use joust_plugin_api::mineopoly::Simulator;
///
/// let text = Simulator::new(10, 1).to_string();
/// assert!(text.starts_with("turn: 0\nto act: red\n"));
/// assert_eq!(text.parse::<Simulator>().unwrap().to_string(), text);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Simulator(pub(super) Engine);

impl Simulator {
    /// The game that `joust match --size SIZE --seed SEED` starts.
    ///
    /// # Panics
    ///
    /// If `size` is not one of [`rules::BOARD_SIZES`].
    #[track_caller]
    pub fn new(size: i32, seed: i64) -> Self {
        rules::assert_size(size);
        Self(Engine::new(size, seed))
    }

    /// The game that `view` shows, with its player to act.
    ///
    /// For what a view hides, it takes it that the opponent has a full charge and carries nothing,
    /// that no ore has been hit or worked, and that the seed is 0. The `with_` methods say otherwise.
    pub fn from_view(view: &View) -> Self {
        let grid = Grid::new(view.size(), view.cells.to_vec());
        let mut game = Engine::on(grid, 0, view.autominers());
        (game.prices, game.turn, game.next) = (view.raw.prices, view.turn(), view.color());
        let own = &mut game.robots[view.color() as usize];
        (own.position, own.score) = (view.position(), view.score());
        (own.charge, own.inventory) = (view.charge(), view.raw.inventory);
        let other = &mut game.robots[view.color().opponent() as usize];
        (other.position, other.score) = (view.opponent_position(), view.opponent_score());
        // A turn that has begun is played to its end.
        game.over = view.has_priority() && game.is_decided();
        Self(game)
    }

    #[doc(hidden)]
    pub fn of_engine(engine: Engine) -> Self {
        Self(engine)
    }

    /// Sets a robot's charge.
    pub fn with_charge(mut self, color: Color, charge: i32) -> Self {
        self.0.robots[color as usize].charge = charge;
        self
    }

    /// Sets how many of an [`Item`], or gems of a [`Resource`](super::Resource), a robot carries.
    pub fn with_load(mut self, color: Color, item: impl Into<Item>, count: i32) -> Self {
        self.0.robots[color as usize].inventory[item.into().index()] = count;
        self
    }

    /// Sets how many hits the ore at a point has taken.
    ///
    /// # Panics
    ///
    /// If there is no ore, or if so many hits would have mined it.
    #[track_caller]
    pub fn with_hits(mut self, at: Point, hits: i32) -> Self {
        let ore = self.view(Color::Red).tile_at(at).and_then(super::Tile::ore);
        let is_possible = ore.is_some_and(|ore| (0..ore.hits_to_mine()).contains(&hits));
        assert!(is_possible, "there is no ore at {at} that could have taken {hits} hits");
        self.0.grid.wear_mut(at).hits = hits as u8;
        self
    }

    /// Sets the seed of all chance from here on: which moves succeed without charge, and the
    /// generators that [`play`](Self::play) hands out.
    pub fn with_seed(mut self, seed: i64) -> Self {
        self.0.seed = seed;
        for robot in &mut self.0.robots {
            robot.low_power = JavaRandom::new(seed);
        }
        self
    }

    /// Whose action is next, or `None` when the game is over.
    ///
    /// Priority alternates, so the order is red, blue, blue, red, red, blue.
    #[inline]
    pub fn to_act(&self) -> Option<Color> {
        self.0.to_act()
    }

    /// Takes one action for whoever is [to act](Self::to_act). A game that is over stays as it is.
    #[inline]
    pub fn step(&mut self, action: Action) {
        if self.to_act().is_some() {
            self.0.act(action);
            self.0.advance();
        }
    }

    /// Takes one action for `color`, while the other robot waits. It stops where `color` is to act again.
    #[inline]
    pub fn step_alone(&mut self, color: Color, action: Action) {
        self.wait_for(color);
        self.step(action);
        self.wait_for(color);
    }

    /// The game as a player sees it now.
    #[inline]
    pub fn view(&self, color: Color) -> View<'_> {
        View::new(self.0.view(color), self.0.grid().cells())
    }

    /// How many turns are complete.
    #[inline]
    pub fn turn(&self) -> i32 {
        self.0.turn()
    }

    /// A player's score.
    #[inline]
    pub fn score(&self, color: Color) -> i32 {
        self.0.robots[color as usize].score
    }

    /// Who has won. It is `None` while the game goes on, and for a draw.
    pub fn winner(&self) -> Option<Color> {
        let is_ahead = |&color: &Color| self.score(color) > self.score(color.opponent());
        Color::ALL.into_iter().find(is_ahead).filter(|_| self.to_act().is_none())
    }

    /// Plays the rest of the game, with all the calls that Joust would make, and gives the [winner](Self::winner).
    ///
    /// Nothing limits their time, and a panic is the caller's.
    pub fn play(
        &mut self,
        red: &mut dyn MinePlayerStrategy,
        blue: &mut dyn MinePlayerStrategy,
    ) -> Option<Color> {
        crate::time::restart_outside_joust();
        let players: [&mut dyn MinePlayerStrategy; 2] = [red, blue];
        for color in Color::ALL {
            let setup = Setup::new(JavaRandom::new(self.0.seed), rules::DEFAULT_BUDGET);
            players[color as usize].initialize(setup, &self.view(color));
        }
        while let Some(color) = self.to_act() {
            let player = &mut *players[color as usize];
            let action = player.turn_action(&self.view(color));
            match self.0.act(action) {
                Some(Notice::Received(item)) => player.on_receive_item(item),
                Some(Notice::Sold(total)) => player.on_sold_inventory(total),
                None => {}
            }
            self.0.advance();
        }
        for color in Color::ALL {
            players[color as usize].end_round(self.score(color), self.score(color.opponent()));
        }
        self.winner()
    }

    #[inline]
    fn wait_for(&mut self, color: Color) {
        while self.to_act() == Some(color.opponent()) {
            self.0.advance();
        }
    }
}
