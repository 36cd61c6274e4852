//! Drawings such as people make by hand: letters, words and outlines.

use std::iter;

use still_life::{Pattern, Point, Rule};

/// The letters A to Z, five cells wide and seven high, a row to a number.
const FONT: [[u8; 7]; 26] = [
    [14, 17, 17, 31, 17, 17, 17],
    [30, 17, 17, 30, 17, 17, 30],
    [14, 17, 16, 16, 16, 17, 14],
    [28, 18, 17, 17, 17, 18, 28],
    [31, 16, 16, 30, 16, 16, 31],
    [31, 16, 16, 30, 16, 16, 16],
    [14, 17, 16, 23, 17, 17, 15],
    [17, 17, 17, 31, 17, 17, 17],
    [14, 4, 4, 4, 4, 4, 14],
    [7, 2, 2, 2, 2, 18, 12],
    [17, 18, 20, 24, 20, 18, 17],
    [16, 16, 16, 16, 16, 16, 31],
    [17, 27, 21, 21, 17, 17, 17],
    [17, 17, 25, 21, 19, 17, 17],
    [14, 17, 17, 17, 17, 17, 14],
    [30, 17, 17, 30, 16, 16, 16],
    [14, 17, 17, 17, 21, 18, 13],
    [30, 17, 17, 30, 20, 18, 17],
    [15, 16, 16, 14, 1, 1, 30],
    [31, 4, 4, 4, 4, 4, 4],
    [17, 17, 17, 17, 17, 17, 14],
    [17, 17, 17, 17, 17, 10, 4],
    [17, 17, 17, 21, 21, 21, 10],
    [17, 17, 10, 4, 10, 17, 17],
    [17, 17, 17, 10, 4, 4, 4],
    [31, 1, 2, 4, 8, 16, 31],
];

fn rle(cells: impl IntoIterator<Item = (i64, i64)>) -> String {
    let cells = cells.into_iter().map(|(x, y)| Point::new(x, y));
    Pattern::from_cells(cells, Rule::LIFE).unwrap().to_rle().unwrap()
}

pub fn word(text: &str) -> String {
    let rows = (0..).zip(text.bytes()).flat_map(|(place, letter)| {
        (0..).zip(FONT[usize::from(letter - b'A')]).map(move |(y, row)| (8 * place, y, row))
    });
    rle(rows.flat_map(|(left, y, row)| (0..5).filter(move |x| row >> (4 - x) & 1 == 1).map(move |x| (left + x, y))))
}

fn circle(radius: i64) -> String {
    let octant = (0..=radius).map(|x| (x, ((radius * radius - x * x) as f64).sqrt().round() as i64));
    let quarter = octant.filter(|(x, y)| x <= y).flat_map(|(x, y)| [(x, y), (y, x)]);
    rle(quarter.flat_map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)]))
}

/// Straight strokes from each corner to the next.
fn path(corners: &[(i64, i64)]) -> String {
    rle(iter::zip(corners, &corners[1..]).flat_map(|(&(x, y), &(to_x, to_y))| {
        let steps = (to_x - x).abs().max((to_y - y).abs());
        let part = move |distance: i64, step: i64| ((distance * step) as f64 / steps as f64).round() as i64;
        (0..=steps).map(move |step| (x + part(to_x - x, step), y + part(to_y - y, step)))
    }))
}

/// Some that the tests do not have, each with its name.
pub fn others() -> Vec<(String, String)> {
    let spiral = [(0, 0), (20, 0), (20, 20), (0, 20), (0, 5), (15, 5), (15, 15), (5, 15), (5, 10), (10, 10)];
    let paths = [
        ("rectangle", path(&[(0, 0), (19, 0), (19, 9), (0, 9), (0, 0)])),
        ("diamond", path(&[(0, 9), (9, 0), (18, 9), (9, 18), (0, 9)])),
        ("house", path(&[(0, 8), (8, 0), (16, 8), (16, 19), (0, 19), (0, 8)])),
        ("zigzag", path(&[(0, 0), (5, 10), (10, 0), (15, 10), (20, 0), (25, 10)])),
        ("spiral", path(&spiral)),
    ];
    let circles = [8, 10, 15, 20].map(|radius| (format!("circle-{radius}"), circle(radius)));
    let words = ["LOUD", "SOUL", "JUNO", "HELLO", "COCOA", "CONWAY"].map(|text| (text.into(), word(text)));
    paths.map(|(name, rle)| (name.into(), rle)).into_iter().chain(circles).chain(words).collect()
}
