//! Another renderer, which watches for a hundred frames and prints the last as SVG:
//! `cargo run --release --example svg -- binary --renderer svg > binary.svg`.

use nullwell::core::{Error, Result};
use nullwell::model::Vector;
use nullwell::scene::{Ink, Input, Picture, Renderer, Scene, Size, Viewport};
use std::io::Write;

const VIEWPORT: Viewport = Viewport::new(1280, 720);
const FRAMES: u32 = 100;

#[derive(Default)]
struct Svg {
    frames: u32,
}

impl Renderer for Svg {
    fn input(&mut self) -> Result<Input> {
        Ok(Input { closed: self.frames == FRAMES, ..Input::idle(VIEWPORT) })
    }

    fn show(&mut self, scene: &Scene) -> Result {
        self.frames += 1;
        if self.frames < FRAMES {
            Ok(())
        } else {
            writeln!(std::io::stdout(), "{}", to_svg(scene)).map_err(Error::new)
        }
    }

    fn picture(&mut self) -> Picture {
        Picture::default()
    }
}

fn to_svg(scene: &Scene) -> String {
    let seen = &scene.projection;
    let paint =
        |how: &str, ink: Ink| format!(r#"{how}="{}" opacity="{:.2}""#, String::from(ink.color), ink.opacity);
    let circle = |at: Vector, radius: Size, paint: String| {
        let point = seen.project(at);
        let is_hidden = seen.hides(at);
        let x = point.pixel.x;
        let y = point.pixel.y;
        let radius = seen.pixels(radius, &point);
        if is_hidden {
            String::new()
        } else {
            format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" {paint}/>"#)
        }
    };

    let mut shapes =
        vec![format!(r#"<rect width="100%" height="100%" fill="{}"/>"#, String::from(scene.background))];
    for line in &scene.lines {
        for run in line.path.split(|at| seen.hides(*at)) {
            let points: Vec<_> = run
                .iter()
                .map(|at| seen.project(*at).pixel)
                .map(|pixel| format!("{:.1},{:.1}", pixel.x, pixel.y))
                .collect();
            shapes.push(format!(
                r#"<polyline points="{}" {}/>"#,
                points.join(" "),
                paint("stroke", line.ink)
            ));
        }
    }
    shapes.extend(
        scene.points.iter().map(|point| circle(point.at, Size::Points(0.5), r##"fill="#cfe0ff""##.into())),
    );
    shapes.extend(scene.rings.iter().map(|ring| circle(ring.at, ring.radius, paint("stroke", ring.ink))));
    shapes.extend(
        scene
            .cores
            .iter()
            .map(|core| circle(core.at, Size::Units(core.radius), paint("fill", Ink::new(core.color, 1.0)))),
    );
    for caption in scene.captions() {
        // A mod may have written it, so it must stay text.
        let text = caption.text.replace('&', "&amp;").replace('<', "&lt;");
        let x = caption.middle.x;
        let y = caption.middle.y;
        shapes.push(format!(
            r#"<text x="{x:.0}" y="{y:.0}" text-anchor="middle" fill="{}">{text}</text>"#,
            String::from(caption.color)
        ));
    }
    let Viewport { width, height, .. } = VIEWPORT;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" fill="none">{}</svg>"#,
        shapes.concat()
    )
}

fn main() -> std::process::ExitCode {
    nullwell::app().renderer("svg", || Ok(Svg::default())).main()
}
