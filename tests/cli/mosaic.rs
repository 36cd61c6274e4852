//! `mosaic`, on pictures that are drawn here.

use std::io::Cursor;

use image::{
    DynamicImage, GrayAlphaImage, GrayImage, ImageEncoder, ImageFormat, Luma, LumaA, codecs::jpeg::JpegEncoder,
};
use serde_json::Value;
use still_life::{Pattern, Point, Rect};

use crate::support::{pipe, run};

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// White on the left, and black on the right.
fn halves() -> GrayImage {
    GrayImage::from_fn(128, 64, |x, _| Luma([if x < 64 { 255 } else { 0 }]))
}

/// The result's JSON and its cells, which are checked to be still.
fn mosaic(file: Vec<u8>, flags: &str) -> (Value, Vec<Point>) {
    let json = pipe(file, &format!("mosaic - --seed 1 --json {flags}")).exits(0).json();
    let rle = json["rle"].as_str().unwrap();
    pipe(rle, "check -").exits(0);
    let cells = rle.parse::<Pattern>().unwrap().live_cells().unwrap();
    (json, cells)
}

fn density(cells: &[Point], area: Rect) -> f64 {
    cells.iter().filter(|&&cell| area.contains(cell)).count() as f64 / (area.width * area.height) as f64
}

#[track_caller]
fn assert_only_filled(cells: &[Point], filled: Rect) {
    let around = Rect::new(filled.x - 3, filled.y - 3, filled.width + 6, filled.height + 6);
    assert!(density(cells, filled) > 0.36, "{}", density(cells, filled));
    assert!(cells.iter().filter(|&&cell| !around.contains(cell)).count() < 12);
}

#[test]
fn grey_values_make_the_mosaic_that_their_picture_makes() {
    use still_life::{Job, Mosaic, MosaicOptions, Motif};

    let picture = image::GrayImage::from_fn(30, 20, |x, y| image::Luma([(7 * x + 2 * y) as u8]));
    let mut file = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut file, image::ImageFormat::Png).unwrap();
    let values = Vec::from_iter(picture.iter().map(|&grey| f32::from(grey) / 255.0));
    let mut options = MosaicOptions::default();
    options.width = 48;
    let [from_values, from_file] = [Motif::grey(30, 20, &values), Motif::image(file.get_ref())]
        .map(|motif| Mosaic::new(&motif.unwrap(), &options).unwrap().run().unwrap().board.unwrap());
    assert!(from_values == from_file && from_file.population() > 100);
    assert!(Motif::grey(1, 1, &[f32::NAN]).unwrap_err().to_string().contains("NaN"));
    assert!(Motif::grey(30, 21, &values).is_err());
}

#[test]
fn a_gradient_has_the_tone_error_that_is_reported() {
    let gradient = GrayImage::from_fn(256, 64, |x, _| Luma([x as u8]));
    for rule in ["Life", "HighLife"] {
        let flags = format!("--size 256 --contrast none --max-density 0.4 --rule {rule}");
        let (json, cells) = mosaic(encoded(gradient.clone(), ImageFormat::Png), &flags);
        let miss = |block: i64| {
            let area = Rect::new(block % 32 * 8, block / 32 * 8, 8, 8);
            (density(&cells, area) - 0.4 * (area.x as f64 + 3.5) / 255.0).abs()
        };
        let error = (0..256).map(miss).sum::<f64>() / 256.0;
        assert!(error < 0.009 && (error - json["tone_error"].as_f64().unwrap()).abs() < 5e-4, "{rule}: {error} {json}");
    }
}

#[test]
fn every_kind_of_image_is_read() {
    let colour = DynamicImage::from(halves()).into_rgba8();
    let clear_right = GrayAlphaImage::from_fn(128, 64, |x, _| LumaA([255, if x < 64 { 255 } else { 0 }]));
    for file in [
        encoded(halves(), ImageFormat::Jpeg),
        encoded(colour.clone(), ImageFormat::Gif),
        encoded(colour, ImageFormat::WebP),
        encoded(DynamicImage::from(halves()).into_rgb16(), ImageFormat::Png),
        encoded(clear_right, ImageFormat::Png),
    ] {
        assert_only_filled(&mosaic(file, "--size 64").1, Rect::new(0, 0, 32, 32));
    }
    assert_only_filled(&mosaic(encoded(halves(), ImageFormat::Png), "--size 64 --invert").1, Rect::new(32, 0, 32, 32));
}

#[test]
fn a_photograph_is_turned_as_its_exif_says() {
    // A big-endian TIFF directory with one entry: orientation 6, a quarter turn clockwise.
    let exif = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new(&mut file);
    encoder.set_exif_metadata(exif.into()).unwrap();
    halves().write_with_encoder(encoder).unwrap();
    assert_only_filled(&mosaic(file, "--size 40").1, Rect::new(0, 0, 40, 40));
}

#[test]
fn letters_are_dense_and_the_same_on_any_number_of_threads() {
    let [one, two] = [1, 2].map(|n| run(&format!("mosaic --text H\\nH --size 200 --seed 1 --threads {n}")).exits(0));
    assert_eq!(one.stdout, two.stdout);
    let cells = one.stdout.parse::<Pattern>().unwrap().live_cells().unwrap();
    let (stem, gap) = (Rect::new(10, 10, 40, 200), Rect::new(70, 0, 60, 80));
    assert!(density(&cells, stem) > 0.4 && density(&cells, gap) == 0.0);
}

#[test]
fn a_black_picture_is_empty_with_a_warning() {
    let ran = pipe(encoded(GrayImage::new(9, 9), ImageFormat::Png), "mosaic - --size 40 --json").exits(0);
    assert_eq!(ran.says("warning").json()["population"], 0);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    pipe("2o$2o!", "mosaic - --size 40").exits(2).says("not a PNG");
    let noisy = GrayImage::from_fn(99, 99, |x, y| Luma([(x * x * y) as u8]));
    for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Gif, ImageFormat::WebP] {
        let file = encoded(DynamicImage::from(noisy.clone()).into_rgb8(), format);
        pipe(&file[..file.len() / 2], "mosaic - --size 40").exits(2).says("cut short");
    }
    let mut vast = encoded(DynamicImage::new_rgb8(1, 1), ImageFormat::Gif);
    vast[6..10].fill(0xff);
    pipe(vast, "mosaic - --size 40").exits(2).says("limit");
    run("mosaic --text= --size 40").exits(2).says("empty");
    run("mosaic --text a漢 --size 40").exits(2).says("漢");
    run("mosaic --text a --size 100000").exits(2).says("limit");
}
