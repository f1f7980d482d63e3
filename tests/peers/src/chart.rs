//! The speed-up on each level, as a picture for the manual.

use std::path::Path;

use anyhow::Result;
use plotters::prelude::*;

use crate::level::Level;

pub fn draw(path: &Path, levels: &[Level], over_jolt: &[f64]) -> Result<()> {
    let picture = SVGBackend::new(path, (640, 260)).into_drawing_area();
    picture.fill(&WHITE)?;
    let longest = over_jolt.iter().copied().fold(1.0, f64::max).ceil();
    let mut chart = ChartBuilder::on(&picture)
        .caption("A character step at 5 m/s: times as fast as Jolt", ("sans-serif", 20))
        .margin(12)
        .x_label_area_size(24)
        .y_label_area_size(90)
        .build_cartesian_2d(0.0..longest, (0..levels.len() - 1).into_segmented())?;
    let name = |row: &SegmentValue<usize>| match row {
        SegmentValue::CenterOf(row) => levels[levels.len() - 1 - row].name.clone(),
        _ => String::new(),
    };
    chart
        .configure_mesh()
        .disable_y_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(("sans-serif", 15))
        .y_label_formatter(&name)
        .draw()?;
    let bars = Histogram::horizontal(&chart).style(RGBColor(0x2f, 0x6f, 0xb5).filled()).margin(6);
    chart.draw_series(bars.data(over_jolt.iter().rev().copied().enumerate()))?;
    Ok(picture.present()?)
}
