//! Bounds the time and memory that an SVG can ask for, before any is spent. It counts and does not
//! time, so a picture is refused on every computer or on none.

use tiny_skia::{Rect, Transform};
use usvg::filtra_types::Primitive;
use usvg::{Group, Node, Paint};

use crate::base::diagnostic::Fault;

/// In pixels filled with a flat colour, of which a billion take about a second.
const MOST_WORK: f64 = 2e10;
/// Pixels in all the layers that are open at once.
const MOST_OPEN_PIXELS: f64 = 4e7;
/// In pixels. The rasteriser's whole numbers overflow from 2 to the 29th.
const FURTHEST_POINT: f32 = 2e8;
// What each of these costs, in the units of `MOST_WORK`. The last three are for one pixel.
const NODE: f64 = 5000.0;
const SEGMENT: f64 = 2000.0;
const LAYER: f64 = 20.0;
const SHADER: f64 = 20.0;
const FILTER: f64 = 50.0;

pub const FAR: &str = "a shape reaches far beyond the page";

pub fn too_much(cause: &str) -> Fault {
    Fault::new(format!("is too much work to draw: {cause}"), "Simplify it, or export it as a PNG.")
}

/// `to_pixels` lays the tree on a canvas of at most `side` pixels each way.
pub fn admit(tree: &usvg::Tree, to_pixels: Transform, side: f32) -> Result<(), Fault> {
    let canvas = Canvas { side: side.into(), open: 0.0 };
    Tally(0.0).group(tree.root(), to_pixels, canvas).map_err(too_much)
}

/// What is being drawn on.
#[derive(Clone, Copy)]
struct Canvas {
    side: f64,
    /// Pixels in it and in the layers under it.
    open: f64,
}

impl Canvas {
    /// The width and height of `bounds` in pixels, each up to `most` canvases.
    fn extent(self, bounds: Rect, transform: Transform, most: f64) -> [f64; 2] {
        let sides = bounds.transform(transform).map_or([f32::MAX; 2], |r| [r.width(), r.height()]);
        sides.map(|side| f64::from(side).min(self.side * most))
    }

    fn opening(self, pixels: f64, cause: &'static str) -> Result<Self, &'static str> {
        let open = self.open + pixels;
        if open <= MOST_OPEN_PIXELS { Ok(Self { open, ..self }) } else { Err(cause) }
    }
}

struct Tally(f64);

/// An error is the cause.
type Verdict = Result<(), &'static str>;

impl Tally {
    fn spend(&mut self, work: f64, cause: &'static str) -> Verdict {
        self.0 += work;
        if self.0 <= MOST_WORK { Ok(()) } else { Err(cause) }
    }

    fn group(&mut self, group: &Group, parent: Transform, mut canvas: Canvas) -> Verdict {
        const SHAPES: &str = "it has too many shapes and layers";
        let transform = parent.pre_concat(group.transform());
        self.spend(NODE, SHAPES)?;
        if let Some(bounds) = group.layer_bounding_box().filter(|_| group.should_isolate()) {
            // A filter reads from beyond the canvas.
            let most = if group.filters().is_empty() { 1.0 } else { 5.0 };
            let [width, height] = canvas.extent(bounds.to_rect(), transform, most);
            let pixels = width * height;
            canvas = canvas.opening(pixels, "its layers are too large and too deeply nested")?;
            canvas.side = canvas.side.max(width).max(height);
            self.spend(pixels * LAYER, SHAPES)?;
            for filter in group.filters() {
                self.filter(filter, transform, canvas, pixels)?;
            }
            let clips = std::iter::successors(group.clip_path(), |clip| clip.clip_path());
            let masks = std::iter::successors(group.mask(), |mask| mask.mask());
            let clips = clips.map(|clip| (clip.root(), transform.pre_concat(clip.transform())));
            let mut masked = canvas;
            for (root, transform) in clips.chain(masks.map(|mask| (mask.root(), transform))) {
                masked = masked.opening(pixels, "its masks are too deeply nested")?;
                self.spend(pixels * LAYER, SHAPES)?;
                self.group(root, transform, masked)?;
            }
        }
        group.children().iter().try_for_each(|node| match node {
            Node::Group(inner) => self.group(inner, transform, canvas),
            Node::Path(path) if path.is_visible() => self.path(path, transform, canvas),
            Node::Image(image) => {
                let stored = f64::from(image.size().width()) * f64::from(image.size().height());
                let [width, height] = canvas.extent(image.bounding_box(), transform, 1.0);
                self.spend(NODE + (stored + width * height) * SHADER, "it holds too many pictures")
            }
            _ => Ok(()),
        })
    }

    fn filter(
        &mut self,
        filter: &usvg::filter::Filter,
        transform: Transform,
        mut canvas: Canvas,
        pixels: f64,
    ) -> Verdict {
        const CAUSE: &str = "its filters are too large or too many";
        for node in filter.nodes() {
            // A result may be kept to the end of the filter, but few are.
            canvas = canvas.opening(pixels / 4.0, CAUSE)?;
            let passes = match &node.primitive {
                Primitive::Turbulence(noise) => f64::from(noise.num_octaves),
                Primitive::ConvolveMatrix(matrix) => matrix.kernel.len() as f64 / 9.0,
                Primitive::Morphology(reach) => {
                    let (x, y) = transform.get_scale();
                    f64::from((reach.radius_x * x + 1.0) * (reach.radius_y * y + 1.0)) / 10.0
                }
                Primitive::Image(root) => self.group(root, transform, canvas).map(|()| 1.0)?,
                _ => node.inputs.len() as f64 / 50.0,
            };
            self.spend(pixels * FILTER * passes.max(1.0), CAUSE)?;
        }
        Ok(())
    }

    fn path(&mut self, path: &usvg::Path, transform: Transform, canvas: Canvas) -> Verdict {
        let bounds = path.stroke_bounding_box().unwrap_or(path.data().bounds());
        for bounds in [bounds, path.data().bounds()] {
            let drawn = bounds.transform(transform).ok_or(FAR)?;
            let sides = [drawn.left(), drawn.top(), drawn.right(), drawn.bottom()];
            // What lies wholly to one side is never drawn.
            let is_aside = drawn.left().max(drawn.top()) > FURTHEST_POINT / 10.0
                || drawn.right().min(drawn.bottom()) < -FURTHEST_POINT / 10.0;
            if !is_aside && sides.iter().any(|side| side.abs() > FURTHEST_POINT) {
                return Err(FAR);
            }
        }
        let [width, height] = canvas.extent(bounds, transform, 1.0);
        let points = path.data().points();
        // Every edge is walked down the rows that it crosses, and sorted among the others there.
        let rise = |pair: &[tiny_skia::Point]| {
            let step = pair[1] - pair[0];
            f64::from((step.x * transform.ky + step.y * transform.sy).abs()).min(height)
        };
        let rows: f64 = points.windows(2).map(rise).sum();
        let outline = points.len() as f64 * SEGMENT + rows * (40.0 + rows / height.max(1.0) / 20.0);
        self.spend(NODE + outline + width * height / 4.0, "it has too many shapes and points")?;
        if let Some(dashes) = path.stroke().and_then(usvg::Stroke::dasharray) {
            let length: f32 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
            let count = length / dashes.iter().sum::<f32>() * dashes.len() as f32;
            self.spend(f64::from(count) * SEGMENT * 5.0, "it has too many dashes")?;
        }
        let paints = [path.fill().map(usvg::Fill::paint), path.stroke().map(usvg::Stroke::paint)];
        for paint in paints.into_iter().flatten().filter(|paint| !matches!(paint, Paint::Color(_)))
        {
            let stops = match paint {
                Paint::LinearGradient(gradient) => gradient.stops().len(),
                Paint::RadialGradient(gradient) => gradient.stops().len(),
                _ => 0,
            };
            let each = SHADER / 4.0 + stops as f64 / 2.0;
            self.spend(width * height * each, "it has too many gradients and patterns")?;
            if let Paint::Pattern(pattern) = paint {
                const CAUSE: &str = "a pattern is far larger than the page, or used too often";
                let (x, y) = transform.pre_concat(pattern.transform()).get_scale();
                let [width, height] =
                    [pattern.rect().width() * x, pattern.rect().height() * y].map(f64::from);
                let canvas = canvas.opening(width * height, CAUSE)?;
                self.spend(width * height, CAUSE)?;
                let canvas = Canvas { side: width.max(height), ..canvas };
                self.group(pattern.root(), Transform::from_scale(x, y), canvas)?;
            }
        }
        Ok(())
    }
}
