//! Written by `make policies`.

use super::weights::Weights;

pub const WEIGHTS: Weights = Weights {
    half_time: 5.0,
    vizier_drift: 4.0,
    find: 0.16,
    fakir_worth: 6.0,
    elder: 1.6,
    services: [
        0.3, 0.1, 0.8, 0.4, 0.8, 0.5, 0.3, 0.2, 0.6, 0.1, 0.5, 0.9, 0.1, 0.1, 0.9, 2.0, 0.9, 1.2,
        0.3, 0.9, 0.4, 1.1,
    ],
    bold_bids: 5,
    keenness: 1.7,
    camel: 12.0,
    kill: 2.5,
    summons: 3.5,
    shopping: 0.4,
};
