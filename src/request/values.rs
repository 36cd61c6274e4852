//! The values that options take. Each is read from text, whether that is a flag's or stands in JSON.

use std::{ops::RangeInclusive, str::FromStr, time::Duration};

use crate::life::{Margin, Point, Rect, deserialize_by_spelling};

type Parsed<T> = Result<T, &'static str>;

deserialize_by_spelling!(Memory, Offset, Probability, Region, Seconds, SignedMargin);
deserialize_by_spelling!(Size => "x");
deserialize_by_spelling!(GenerationSpan => "..");

fn numbers<T: FromStr>(text: &str) -> Option<Vec<T>> {
    text.split(',').map(|number| number.trim().parse().ok()).collect()
}

/// `WxH`, or `N` for a square.
#[derive(Clone, Copy, PartialEq)]
pub struct Size {
    pub width: u64,
    pub height: u64,
    /// Whether it was given as one number.
    pub is_one_number: bool,
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Parsed<Self> {
        let sides = text.split_once(['x', 'X', '×']);
        let (width, height) = sides.unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(0), _) | (_, Ok(0)) => Err("a size must be at least 1"),
            (Ok(width), Ok(height)) => Ok(Self { width, height, is_one_number: sides.is_none() }),
            _ => Err("a size is a number of cells such as 64, or a width and a height such as 80x40"),
        }
    }
}

impl Size {
    /// The width and the height, for a limit that no larger number would change.
    pub(super) fn sides(self) -> (u32, u32) {
        let side = |cells: u64| cells.try_into().unwrap_or(u32::MAX);
        (side(self.width), side(self.height))
    }
}

/// `X,Y,W,H`.
#[derive(Clone, Copy)]
pub struct Region(pub Rect);

impl FromStr for Region {
    type Err = &'static str;

    fn from_str(text: &str) -> Parsed<Self> {
        match numbers::<i64>(text).as_deref() {
            Some(&[x, y, width @ (1..), height @ (1..)]) => Ok(Self(Rect::new(x, y, width as u64, height as u64))),
            _ => Err("a region is X,Y,W,H, with a width and a height of at least 1"),
        }
    }
}

impl Region {
    pub(super) fn rects(regions: &[Self]) -> Vec<Rect> {
        regions.iter().map(|region| region.0).collect()
    }
}

/// `X,Y`.
#[derive(Clone, Copy)]
pub struct Offset(pub Point);

impl FromStr for Offset {
    type Err = &'static str;

    fn from_str(text: &str) -> Parsed<Self> {
        match numbers(text).as_deref() {
            Some(&[x, y]) => Ok(Self(Point::new(x, y))),
            _ => Err("an offset is two whole numbers, such as 8,-2"),
        }
    }
}

/// A decimal or a fraction such as `1/3`.
#[derive(Clone, Copy)]
pub struct Probability(pub f64);

impl FromStr for Probability {
    type Err = &'static str;

    fn from_str(text: &str) -> Parsed<Self> {
        let (numerator, denominator) = text.split_once('/').unwrap_or((text, "1"));
        let value = numerator.parse::<f64>().ok().zip(denominator.parse::<f64>().ok()).map(|(n, d)| n / d);
        value.filter(|value| (0.0..=1.0).contains(value)).map(Self).ok_or("expected a number from 0 to 1")
    }
}

/// A time limit, which is none for `inf`.
#[derive(Clone, Copy)]
pub struct Seconds(pub Option<Duration>);

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Parsed<Self> {
        match text.parse::<f64>() {
            Ok(seconds @ 0.0..) => Ok(Self(Duration::try_from_secs_f64(seconds).ok())),
            _ => Err("expected a number of seconds, such as 10 or 0.5"),
        }
    }
}

/// Generations `A..B`, or from 1 to `B`.
#[derive(Clone)]
pub struct GenerationSpan(pub RangeInclusive<u32>);

impl FromStr for GenerationSpan {
    type Err = &'static str;

    fn from_str(text: &str) -> Parsed<Self> {
        let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or(("", text));
        let first = if first.is_empty() { Ok(1) } else { first.trim().parse() };
        let span = first.ok().zip(last.trim().parse().ok()).map(|(first, last)| Self(first..=last));
        span.ok_or("expected a last generation such as 16, or a first and a last such as 40..50")
    }
}

/// Bytes, or with K, M, G or T their multiples by powers of 1024, however the unit is spelled.
#[derive(Clone, Copy)]
pub struct Memory(pub u64);

impl FromStr for Memory {
    type Err = &'static str;

    fn from_str(text: &str) -> Parsed<Self> {
        const LEAST: f64 = (1 << 20) as f64;
        let text = text.to_ascii_uppercase();
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit.trim_end_matches(['I', 'B']));
        match number.trim().parse::<f64>().ok().zip(power).map(|(number, power)| number * 1024f64.powi(power as i32)) {
            Some(bytes) if bytes >= LEAST => Ok(Self(bytes as u64)),
            _ => Err("expected a size of at least 1M, with its unit, such as 500M or 8G"),
        }
    }
}

/// A margin whose sides may be negative.
#[derive(Clone, Copy, Default)]
pub struct SignedMargin {
    /// The sides that are positive, which the board grows by.
    pub room: Margin,
    /// Those that are negative. The board keeps them, for the rotor's sake.
    pub inset: Margin,
}

impl FromStr for SignedMargin {
    type Err = &'static str;

    fn from_str(text: &str) -> Parsed<Self> {
        let sides = match numbers::<i32>(text).as_deref() {
            Some(&[all]) => [all; 4],
            Some(&[left, top, right, bottom]) => [left, top, right, bottom],
            _ => return Err("a margin is one whole number of cells, or four: left,top,right,bottom"),
        };
        let margin = |[left, top, right, bottom]: [u32; 4]| Margin { left, top, right, bottom };
        let part = |clamp: fn(i32, i32) -> i32| margin(sides.map(|side| clamp(side, 0).unsigned_abs()));
        Ok(Self { room: part(i32::max), inset: part(i32::min) })
    }
}
