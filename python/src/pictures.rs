//! Films.

use std::borrow::Cow;

use pyo3::prelude::*;
use still_life::request::{FilmOptions, Frames, Look};

use crate::{
    failure::{Failure, Result},
    handle::Handle,
    options,
    workers::delegate_unless,
};

#[pyfunction]
pub fn draw_film(
    py: Python,
    frames: Vec<Handle>,
    shows_violations: bool,
    film: &str,
    look: &str,
) -> Result<Cow<'static, [u8]>> {
    if frames.is_empty() {
        return Err(Failure::invalid("a film needs at least one frame"));
    }
    let film = options::read::<FilmOptions>(film)?;
    let look = options::read::<Look>(look)?.options();
    delegate_unless(py, false, move || {
        let mut gif = Vec::new();
        film.write(&Frames { frames: frames.iter().map(Handle::copy).collect(), shows_violations }, &mut gif, &look)?;
        Ok(gif.into())
    })
}
