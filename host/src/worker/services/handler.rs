//! Connects one player to the table.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::state::{Mode, ServiceState};
use super::{ServiceEvents, Values, table};

/// Serves one player, on the thread that made it.
pub struct ServiceHandler(Rc<ServiceState>);

impl ServiceHandler {
    pub fn new(mode: Mode, values: Arc<Values>, time_limit: Duration, is_drawing: bool) -> Self {
        table::connect_builtins();
        Self(Rc::new(ServiceState::new(mode, values, time_limit, is_drawing)))
    }

    /// Takes the calls that this thread makes from now on.
    pub fn activate(&self) {
        table::activate(&self.0);
    }

    /// Gives the entry its whole time again.
    pub fn begin_game(&self) {
        self.0.begin_game();
    }

    /// What has happened in the calls since this was last asked.
    pub fn events(&self) -> Option<Box<ServiceEvents>> {
        self.0.events()
    }
}
