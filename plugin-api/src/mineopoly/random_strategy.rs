use super::{Action, JavaRandom, MinePlayerStrategy, Setup, View};

/// Every action but picking up a gem, in the order in which the course's strategy draws them.
const CHOICES: [Action; 8] = [
    Action::MoveUp,
    Action::MoveDown,
    Action::MoveRight,
    Action::MoveLeft,
    Action::Mine,
    Action::PickUpAutominer,
    Action::PlaceAutominer,
    Action::Nothing,
];

/// The course's `RandomStrategy`, action for action. It never scores.
#[derive(Debug, Default)]
pub struct RandomStrategy {
    rng: JavaRandom,
}

impl MinePlayerStrategy for RandomStrategy {
    fn name(&self) -> String {
        "Random".into()
    }

    #[inline]
    fn initialize(&mut self, setup: Setup, _: &View) {
        self.rng = setup.rng;
    }

    #[inline]
    fn turn_action(&mut self, _: &View) -> Action {
        CHOICES[self.rng.next_int(8) as usize]
    }
}
