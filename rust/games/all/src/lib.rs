//! The one list of games. The bindings, the tests, the soak and the fuzzers all read it.

pub use al_cabohne;
pub use five_tribes;
pub use grand_carnival;

/// Calls the macro `$then` with its arguments, and after them `Type in crate as "Python module",`
/// for each game.
#[macro_export]
macro_rules! with_list {
    ($($then:ident)::+ ! { $($arguments:tt)* }) => {
        $($then)::+! { $($arguments)*
            FiveTribes in five_tribes as "meeplekit.five_tribes",
            GrandCarnival in grand_carnival as "meeplekit.grand_carnival",
            AlCabohne in al_cabohne as "meeplekit.al_cabohne",
        }
    };
}

/// `each_game!(G => expression)`: an array of its values, with `G` as the type of each game in turn.
#[macro_export]
macro_rules! each_game {
    ($G:ident => $body:expr) => {
        $crate::with_list! { $crate::each_game! { @ $G ($body) } }
    };
    (@ $G:ident ($body:expr) $($Type:ident in $game:ident as $module:tt,)*) => {
        [$({
            type $G = $crate::$game::$Type;
            $body
        }),*]
    };
}
