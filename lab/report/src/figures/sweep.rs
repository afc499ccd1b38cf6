//! Charts of one overloaded function that is used at more and more types.

use dictlab_results::{Results, SweepPoint, show};

use super::Figure;
use crate::chart::{Estimate, Plane, Plot, Point, Scale, Series, Unit};
use crate::palette::Palette;
use crate::prose;

/// An empty `strategies` selects all.
pub fn plot_code_size(run: &Results, strategies: &[String], palette: &Palette) -> Option<Figure> {
    let plane =
        build_plane(run, strategies, palette, "Code of the function (log scale)", Unit::Bytes, |point| {
            Estimate::exact(point.function_bytes as f64)
        });
    let caption = format!(
        "The overloaded function and its specialisations, without the instances.{}",
        describe_overlaps(&plane.series)
    );
    let finding = describe_last_points(&plane, "the function takes", |bytes| show::bytes(bytes as u64))?;
    Some(Figure::new("types-code", caption, finding, Plot::Plane(plane)))
}

/// An empty `strategies` selects all.
pub fn plot_time(run: &Results, strategies: &[String], palette: &Palette) -> Option<Figure> {
    let plane =
        build_plane(run, strategies, palette, "Time of one call (log scale)", Unit::Nanoseconds, |point| {
            point.time_ns.into()
        });
    let caption = format!(
        "The total work is the same at every number of types. Whiskers are {}.",
        prose::describe_intervals(run)
    );
    let finding = describe_last_points(&plane, "one call takes", show::time)?;
    Some(Figure::new("types-time", caption, finding, Plot::Plane(plane)))
}

fn build_plane(
    run: &Results,
    strategies: &[String],
    palette: &Palette,
    y_title: &str,
    unit: Unit,
    get_y: fn(&SweepPoint) -> Estimate,
) -> Plane {
    let points = run
        .sweep
        .iter()
        .filter(|point| strategies.is_empty() || strategies.contains(&point.strategy))
        .map(|point| (&*point.strategy, Point { x: f64::from(point.types), y: get_y(point) }));
    Plane {
        x_title: "Number of types (log scale)".into(),
        x_scale: Scale::Log(Unit::Count),
        y_title: y_title.into(),
        y_scale: Scale::Log(unit),
        series: Series::collect(palette, points),
        guide: Vec::new(),
    }
}

/// `None` if the plane is empty.
fn describe_last_points(plane: &Plane, subject: &str, format_value: fn(f64) -> String) -> Option<String> {
    let last_points = || plane.series.iter().filter_map(|series| Some((series.points.last()?, &series.name)));
    let type_count = last_points().map(|(point, _)| point.x).reduce(f64::max)?;
    let values =
        last_points().filter(|(point, _)| point.x == type_count).map(|(point, name)| (point.y.value, name));
    let range = prose::describe_range(values, format_value)?;
    Some(format!("At {}, {subject} {range}.", prose::pluralize(type_count as usize, "type")))
}

/// Names the lines that another line hides.
fn describe_overlaps(series: &[Series]) -> String {
    let list_vertices =
        |series: &Series| Vec::from_iter(series.points.iter().map(|point| (point.x, point.y.value)));
    let hidden = series.iter().enumerate().filter_map(|(index, later)| {
        let earlier =
            series[..index].iter().find(|earlier| list_vertices(earlier) == list_vertices(later))?;
        Some(format!("{} with {}", later.name, earlier.name))
    });
    match Vec::from_iter(hidden) {
        hidden if hidden.is_empty() => String::new(),
        hidden => format!(" Lines coincide: {}.", prose::join_list(&hidden)),
    }
}
