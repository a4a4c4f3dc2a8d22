//! A playout policy's numbers, in a form that one program can fit for any game.

/// Some numbers, and tables of them.
pub trait Weights: Clone + std::fmt::Debug + Send + Sync + 'static {
    /// Replaces each number in turn. A whole number is rounded.
    fn replace_each(&mut self, new: &mut dyn FnMut(f32) -> f32);
}

impl Weights for f32 {
    fn replace_each(&mut self, new: &mut dyn FnMut(f32) -> f32) {
        *self = new(*self);
    }
}

impl Weights for i32 {
    fn replace_each(&mut self, new: &mut dyn FnMut(f32) -> f32) {
        *self = new(*self as f32).round() as i32;
    }
}

impl<T: Weights, const N: usize> Weights for [T; N] {
    fn replace_each(&mut self, new: &mut dyn FnMut(f32) -> f32) {
        self.iter_mut().for_each(|item| item.replace_each(new));
    }
}

/// Declares a struct whose fields are all [`Weights`], and makes it one.
#[macro_export]
macro_rules! weights {
    ($(#[$doc:meta])* pub struct $name:ident { $($(#[$about:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name {
            $($(#[$about])* pub(crate) $field: $type,)*
        }

        impl $crate::Weights for $name {
            fn replace_each(&mut self, new: &mut dyn FnMut(f32) -> f32) {
                $($crate::Weights::replace_each(&mut self.$field, new);)*
            }
        }
    };
}
