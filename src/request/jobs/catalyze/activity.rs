//! The finer limits on what happens in a catalyst's zone.

use serde::Deserialize;

use crate::{job::ActivityLimits, request::Size};

// Each overrides what a file says.
#[derive(clap::Args, Deserialize, Default)]
#[serde(default)]
#[command(next_help_heading = "Finer limits on the zone (a component hangs together by knight's moves)")]
pub struct ActivityOptions {
    /// At most N cells ever differ
    #[arg(long, value_name = "N")]
    pub ever_active: Option<u32>,

    /// At most N cells change state in each generation
    #[arg(long, value_name = "N")]
    pub changes: Option<u32>,

    /// Those cells fit a box this size
    #[arg(long, value_name = "WxH")]
    pub changes_bounds: Option<Size>,

    /// As --active, for each component
    #[arg(long, value_name = "N")]
    pub component_active: Option<u32>,

    /// As --bounds, for each component
    #[arg(long, value_name = "WxH")]
    pub component_bounds: Option<Size>,

    /// As --ever-active, for each component
    #[arg(long, value_name = "N")]
    pub component_ever_active: Option<u32>,

    /// As --extent, but this way round, for each component
    #[arg(long, value_name = "WxH")]
    pub component_extent: Option<Size>,

    /// As --changes, for each component
    #[arg(long, value_name = "N")]
    pub component_changes: Option<u32>,

    /// As --changes-bounds, for each component
    #[arg(long, value_name = "WxH")]
    pub component_changes_bounds: Option<Size>,

    /// No cell differs more than N generations after it first did
    #[arg(long, value_name = "N")]
    pub cell_window: Option<u32>,

    /// No cell differs in more than N generations in a row
    #[arg(long, value_name = "N")]
    pub cell_streak: Option<u32>,

    /// Each differing cell is within N of a cell that has just changed state
    #[arg(long, value_name = "N")]
    pub stationary: Option<u32>,
}

impl ActivityOptions {
    /// These limits, and a file's where none is given.
    pub(super) fn or(&self, file: ActivityLimits) -> ActivityLimits {
        ActivityLimits {
            ever_active: self.ever_active.or(file.ever_active),
            changes: self.changes.or(file.changes),
            changes_bounds: self.changes_bounds.map(Size::sides).or(file.changes_bounds),
            component_active: self.component_active.or(file.component_active),
            component_bounds: self.component_bounds.map(Size::sides).or(file.component_bounds),
            component_ever_active: self.component_ever_active.or(file.component_ever_active),
            component_extent: self.component_extent.map(Size::sides).or(file.component_extent),
            component_changes: self.component_changes.or(file.component_changes),
            component_changes_bounds: self.component_changes_bounds.map(Size::sides).or(file.component_changes_bounds),
            cell_window: self.cell_window.or(file.cell_window),
            cell_streak: self.cell_streak.or(file.cell_streak),
            stationary: self.stationary.or(file.stationary),
        }
    }
}
