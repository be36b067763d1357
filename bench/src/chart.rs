//! Time per key against width, as SVG.

use std::fs;
use std::path::Path;

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::Result;
use crate::widths::Point;

const PANEL_PIXELS: (u32, u32) = (840, 400);
// There is no background, so each colour is a mid-tone that shows on both white and near-black.
const INK: RGBColor = RGBColor(0x76, 0x7d, 0x87);
const OURS: RGBColor = RGBColor(0x2f, 0x81, 0xf7);
const PEER: RGBColor = RGBColor(0xd4, 0x6b, 0x08);

/// One set of axes.
pub struct Panel {
    pub title: String,
    /// At least two, by ascending width.
    pub points: Vec<Point>,
}

/// Writes the panels one below the other.
pub fn write(path: &Path, panels: &[Panel]) -> Result<()> {
    let mut svg = String::new();
    {
        let pixels = (PANEL_PIXELS.0, PANEL_PIXELS.1 * panels.len() as u32);
        let page = SVGBackend::with_string(&mut svg, pixels).into_drawing_area();
        for (area, panel) in page.split_evenly((panels.len(), 1)).iter().zip(panels) {
            draw(area, panel)?;
        }
        page.present()?;
    }
    fs::write(path, svg).map_err(|error| format!("{}: {error}", path.display()).into())
}

fn draw(area: &DrawingArea<SVGBackend, Shift>, Panel { title, points }: &Panel) -> Result<()> {
    let text = |size| ("sans-serif", size).into_font().color(&INK);
    let times = points.iter().flat_map(|point| [point.ours, point.best_peer]);
    let (least, most) = (times.clone().fold(f64::MAX, f64::min), times.fold(0.0, f64::max));
    // On a logarithmic scale, equal steps look equal at every height.
    let ticks = (-3..4).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    let span = least / 1.2..most * 1.2;
    let ticks = ticks.filter(|tick| span.contains(tick)).collect();

    let mut chart = ChartBuilder::on(area)
        .caption(title, text(22))
        .margin(16)
        .x_label_area_size(48)
        .y_label_area_size(64)
        .build_cartesian_2d(
            0..points[points.len() - 1].width,
            span.log_scale().with_key_points(ticks),
        )?;
    chart
        .configure_mesh()
        .x_desc("keys per line")
        .y_desc("ns per key")
        .y_label_formatter(&|ns| format!("{}", *ns as f32))
        .label_style(text(18))
        .axis_style(INK)
        .bold_line_style(INK.mix(0.25))
        .light_line_style(TRANSPARENT)
        .draw()?;

    let mut line = |name: &str, colour: RGBColor, time: fn(&Point) -> f64| {
        let style = colour.stroke_width(2);
        let series = LineSeries::new(points.iter().map(|point| (point.width, time(point))), style);
        chart.draw_series(series).map(|series| {
            series.label(name).legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        })
    };
    line("best peer", PEER, |point| point.best_peer)?;
    line("sortwire", OURS, |point| point.ours)?;
    let mut legend = chart.configure_series_labels();
    Ok(legend.position(SeriesLabelPosition::UpperRight).label_font(text(18)).draw()?)
}
