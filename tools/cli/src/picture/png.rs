//! A picture as PNG.

use super::{BACKGROUND, Colour, INK, Picture, Shape};
use anyhow::{Context, Result};
use glam::Vec2;
use tiny_skia::{Color, FillRule, Paint, Path, PathBuilder, Pixmap, Rect, Stroke, Transform};

/// The size of one dot of the 8 by 8 font, in pixels.
const DOT: Vec2 = Vec2::new(1.75, 2.0);

fn paint([red, green, blue]: Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

fn through(points: &[Vec2]) -> Option<Path> {
    let mut path = PathBuilder::new();
    path.move_to(points.first()?.x, points.first()?.y);
    points[1..].iter().for_each(|point| path.line_to(point.x, point.y));
    path.finish()
}

fn lettering(at: Vec2, text: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    for (place, letter) in text.chars().enumerate() {
        let rows = font8x8::legacy::BASIC_LEGACY[if letter.is_ascii() { letter as usize } else { usize::from(b'?') }];
        for (row, column) in (0..64).map(|dot| (dot / 8, dot % 8)).filter(|&(row, column)| rows[row] >> column & 1 != 0)
        {
            let corner = at + Vec2::new((place * 8 + column) as f32, row as f32) * DOT;
            path.push_rect(Rect::from_xywh(corner.x, corner.y, DOT.x, DOT.y)?);
        }
    }
    path.finish()
}

pub(super) fn encode(picture: &Picture) -> Result<Vec<u8>> {
    let mut pixels =
        Pixmap::new(picture.size.x.ceil() as u32, picture.size.y.ceil() as u32).context("there is nothing to draw")?;
    pixels.fill(Color::from_rgba8(BACKGROUND[0], BACKGROUND[1], BACKGROUND[2], u8::MAX));
    for shape in &picture.shapes {
        let (path, colour, width) = match shape {
            Shape::Area(points, colour) => (through(points), *colour, None),
            Shape::Line(points, colour, width) => (through(points), *colour, Some(*width)),
            Shape::Text(at, text) => (lettering(*at, text), INK, None),
        };
        match (path, width) {
            (Some(path), Some(width)) => pixels.stroke_path(
                &path,
                &paint(colour),
                &Stroke { width, ..Stroke::default() },
                Transform::identity(),
                None,
            ),
            (Some(path), None) => {
                pixels.fill_path(&path, &paint(colour), FillRule::Winding, Transform::identity(), None)
            }
            (None, _) => {}
        }
    }
    Ok(pixels.encode_png()?)
}
