//! One kind of object, as a tile shows it.

use serde::Serialize;

use crate::{
    census::Object,
    job::Natural,
    life::{Pattern, Rule},
    workbench::cards::tile::TilePicture,
};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ObjectTile {
    name: Option<&'static str>,
    apgcode: Option<String>,
    count: u64,
    /// One in so many of the objects in the built-in census is this one.
    one_in: Option<u64>,
    /// The id of a soup that leaves it.
    pub sample: Option<String>,
    #[serde(flatten)]
    pub picture: TilePicture,
}

impl ObjectTile {
    /// What grows has no picture, since its code spells no cells.
    pub fn of(object: &Object, rule: Rule) -> Self {
        let code = object.apgcode.as_deref();
        let pattern = code.filter(|code| code.starts_with('x')).and_then(|code| code.parse::<Pattern>().ok());
        Self {
            name: object.name,
            apgcode: object.apgcode.clone(),
            count: object.count,
            one_in: code.and_then(|code| Natural::of(code, rule)).map(Natural::one_in),
            sample: None,
            picture: pattern.as_ref().map(TilePicture::of).unwrap_or_default(),
        }
    }
}
