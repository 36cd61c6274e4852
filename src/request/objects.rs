//! Named objects in JSON.

use serde::Serialize;

use crate::census::Object;

/// The copies of an object.
#[derive(Serialize, Clone)]
pub struct ObjectKeys {
    apgcode: Option<String>,
    name: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    population: Option<u64>,
    count: u64,
}

impl ObjectKeys {
    pub(super) fn of(object: &Object) -> Self {
        Self { apgcode: object.apgcode.clone(), name: object.name, population: None, count: object.count }
    }

    pub(super) fn with_population(object: &Object) -> Self {
        Self { population: Some(object.population), ..Self::of(object) }
    }
}

/// One ship, and where it goes.
#[derive(Serialize, Clone)]
pub struct ShipKeys {
    name: Option<&'static str>,
    apgcode: Option<String>,
    direction: &'static str,
    period: u64,
    moves: (i64, i64),
}

impl ShipKeys {
    pub(super) fn of(ship: &Object) -> Self {
        let Object { name, period, moves, .. } = *ship;
        Self { name, apgcode: ship.apgcode.clone(), direction: ship.direction(), period, moves }
    }
}
