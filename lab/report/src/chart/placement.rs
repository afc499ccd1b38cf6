//! Places a point's label where it touches no marker, line or other label.

type Position = (i32, i32);

const HALF_LABEL_HEIGHT: i32 = 9;

#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub left: i32,
    pub right: i32,
    pub top: i32,
    pub bottom: i32,
}

impl Bounds {
    fn from_centre((x, y): Position, width: i32) -> Bounds {
        Bounds {
            left: x - width / 2,
            right: x + width / 2,
            top: y - HALF_LABEL_HEIGHT,
            bottom: y + HALF_LABEL_HEIGHT,
        }
    }

    fn intersects(self, other: Bounds) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }

    fn contains(self, other: Bounds) -> bool {
        self.left <= other.left
            && other.right <= self.right
            && self.top <= other.top
            && other.bottom <= self.bottom
    }
}

/// What is already drawn inside a plot's frame.
pub struct Obstacles {
    frame: Bounds,
    occupied: Vec<Bounds>,
}

impl Obstacles {
    pub fn new(frame: Bounds) -> Obstacles {
        Obstacles { frame, occupied: Vec::new() }
    }

    pub fn add_marker(&mut self, centre: Position) {
        self.occupied.push(Bounds::from_centre(centre, 14));
    }

    /// Covers the line through `vertices` with small overlapping squares.
    pub fn add_polyline(&mut self, vertices: &[Position]) {
        const RADIUS: i32 = 3;
        for &[(x0, y0), (x1, y1)] in vertices.array_windows() {
            let step_count = ((x1 - x0).abs().max((y1 - y0).abs()) / RADIUS).max(1);
            self.occupied.extend((0..=step_count).map(|step| {
                let (x, y) = (x0 + (x1 - x0) * step / step_count, y0 + (y1 - y0) * step / step_count);
                Bounds { left: x - RADIUS, right: x + RADIUS, top: y - RADIUS, bottom: y + RADIUS }
            }));
        }
    }

    /// Reserves space beside `point` for a label, and returns its centre. `None` if there is none.
    pub fn place_label(&mut self, (x, y): Position, width: i32) -> Option<Position> {
        let (side, corner) = (width / 2 + 10, width / 2 - 4);
        let offsets = [(side, 0), (-side, 0), (0, -19), (0, 19)]
            .into_iter()
            .chain([(side, -13), (side, 13), (-side, -13), (-side, 13)])
            .chain([(corner, -20), (corner, 20), (-corner, -20), (-corner, 20)]);
        let centre = offsets.map(|(dx, dy)| (x + dx, y + dy)).find(|&centre| {
            let bounds = Bounds::from_centre(centre, width);
            self.frame.contains(bounds) && !self.occupied.iter().any(|&other| bounds.intersects(other))
        })?;
        self.occupied.push(Bounds::from_centre(centre, width));
        Some(centre)
    }
}
