//! A picture as SVG.

use super::{BACKGROUND, Colour, INK, Picture, Shape};
use glam::Vec2;

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn list(points: &[Vec2]) -> String {
    points.iter().map(|point| format!("{:.1},{:.1}", point.x, point.y)).collect::<Vec<_>>().join(" ")
}

pub(super) fn encode(picture: &Picture) -> String {
    let element = |shape: &Shape| match shape {
        Shape::Area(points, colour) => format!("<polygon points=\"{}\" fill=\"{}\"/>\n", list(points), hex(*colour)),
        Shape::Line(points, colour, width) => format!(
            "<polyline points=\"{}\" fill=\"none\" stroke=\"{}\" stroke-width=\"{width}\"/>\n",
            list(points),
            hex(*colour)
        ),
        Shape::Text(at, text) => {
            let text = text.replace('&', "&amp;").replace('<', "&lt;");
            format!("<text x=\"{}\" y=\"{}\" fill=\"{}\">{text}</text>\n", at.x, at.y + 14.0, hex(INK))
        }
    };
    let (size, body) = (picture.size.ceil(), picture.shapes.iter().map(element).collect::<String>());
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {} {}\" font-family=\"sans-serif\" font-size=\"17\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"{}\"/>\n{body}</svg>\n",
        size.x,
        size.y,
        hex(BACKGROUND)
    )
}
