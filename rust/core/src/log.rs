//! Where the rules report what they do.

use std::cell::RefCell;

/// A taker of effects, handed down by value. `()` takes none and compiles to nothing, which is why
/// each effect comes as a closure: playouts never work out what it would hold.
pub trait Log<E>: Copy {
    /// Reports an effect.
    fn note(self, effect: impl FnOnce() -> E);

    /// Reports an effect if it `happens`, for rules that play both cases without a branch.
    #[inline(always)]
    fn note_if(self, happens: bool, effect: impl FnOnce() -> E) {
        if happens {
            self.note(effect);
        }
    }
}

impl<E> Log<E> for () {
    #[inline(always)]
    fn note(self, _: impl FnOnce() -> E) {}
}

impl<E> Log<E> for &RefCell<Vec<E>> {
    fn note(self, effect: impl FnOnce() -> E) {
        self.borrow_mut().push(effect());
    }
}
