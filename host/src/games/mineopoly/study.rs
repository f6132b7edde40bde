use super::{Mineopoly, drawing};
use crate::games::study::{Study, Window};

impl Study for Mineopoly {
    fn draw_within(&self, window: Window) -> String {
        drawing::draw_within(self, window)
    }
}
