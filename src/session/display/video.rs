//! The newest picture of the machine.

use std::rc::Rc;

use crate::machine::picture::Picture;
use crate::operator::Operator;

/// The picture is shared, so that a front end can tell at once that it has already drawn it.
pub struct Video(Rc<Picture>);

impl Video {
    pub fn new(operator: &Operator) -> Self {
        Self(operator.machine().picture().clone().into())
    }

    pub fn picture(&self) -> &Rc<Picture> {
        &self.0
    }

    /// Shows the last frame that was run, and tells whether the picture has changed.
    pub fn show_last_frame(&mut self, operator: &Operator) -> bool {
        let newest = operator.machine().picture();
        let has_changed = *newest != *self.0;
        if has_changed {
            self.0 = newest.clone().into();
        }
        has_changed
    }

    /// After a rewind or a stop the last frame is out of date, so this shows what memory now holds.
    pub fn show_current_state(&mut self, operator: &Operator) {
        self.0 = operator.next_picture().into();
    }
}
