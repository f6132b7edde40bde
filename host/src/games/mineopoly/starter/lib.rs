//! A Mine-opoly entry: it mines the nearest ore until it can carry no more.
//!
//! Gems earn points only when they are sold, so first take each load to one of your markets, which
//! `mineopoly::rules::markets` gives. Then keep the robot charged, or it will crawl.

use joust_plugin_api::mineopoly::{Action, MinePlayerStrategy, Point, View};

/// Whatever you want to remember from turn to turn goes in here.
#[derive(Default)]
struct Strategy {}

impl MinePlayerStrategy for Strategy {
    fn name(&self) -> String {
        "{{name}}".into()
    }

    fn turn_action(&mut self, view: &View) -> Action {
        match view.step_toward(goal(view)) {
            Some(direction) => direction.into(),
            // The last hit on an ore leaves a gem on the ground.
            None if view.gem_at(view.position()).is_some() => Action::PickUpResource,
            None => Action::Mine,
        }
    }
}

/// The nearest gem or ore while there is room for it.
fn goal(view: &View) -> Point {
    let here = view.position();
    let finds = view.gems().chain(view.ores()).map(|(at, _)| at);
    match here.nearest(finds) {
        Some(find) if !view.inventory().is_full() => find,
        // The robot stays where it is. Where should it go?
        _ => here,
    }
}

joust_plugin_api::export_strategy!(Strategy);

#[cfg(test)]
mod tests {
    use joust_plugin_api::mineopoly::{Resource, Scenario, Tile};

    use super::*;

    #[test]
    fn walks_to_ore_and_mines_it() {
        let ore = Point::new(5, 5);
        let board = Scenario::new(14).tile(ore, Tile::Ore(Resource::Ruby));
        let mut strategy = Strategy::default();

        let board = board.position(Point::new(4, 5));
        assert_eq!(strategy.turn_action(&board.view()), Action::MoveRight);

        let board = board.position(ore);
        assert_eq!(strategy.turn_action(&board.view()), Action::Mine);
    }
}
