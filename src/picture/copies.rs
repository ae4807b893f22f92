//! Bounds what an SVG grows into. usvg copies whatever an element refers to as it builds its tree,
//! so a small file can ask for any amount of memory before there is a tree to measure.

use std::cell::Cell;
use std::collections::HashMap;

use roxmltree::{Document, Node, NodeId};
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};
use svgtypes::{LengthListParser, PathParser, PathSegment};

use super::effort::{FAR, too_much};
use crate::base::diagnostic::Fault;

/// In bytes of path data, each of which takes a few bytes to hold.
const MOST_WEIGHT: f64 = 1.5e8;
const ELEMENT: f64 = 400.0;
const EMBEDDED_BYTE: f64 = 0.05;
const SELECTOR_STEP: f64 = 0.5;
const MOST_SELECTOR_STEPS: u64 = 100_000_000;
/// Elements inside one another, and references from one to the next. usvg recurses on both.
const DEEPEST: usize = 150;
const MOST_DECLARATIONS: usize = 1_000_000;
/// The style parser reads from the start again at each slip.
const MOST_REREAD_BYTES: usize = 2_000_000_000;

const REPEATED: &str = "its clones, markers, masks or patterns are repeated too often";
const STYLES: &str = "its style sheet is too large";

pub fn admit(document: &Document) -> Result<(), Fault> {
    let is_style = |node: &Node| node.parent().is_some_and(|parent| parent.has_tag_name("style"));
    let styles: String = document.descendants().filter(is_style).filter_map(|n| n.text()).collect();
    let count = |text: &str, sign| text.matches(sign).count() + 1;
    let declarations = styles.split('}').map(|r| count(r, ',').saturating_mul(count(r, ';')));
    if declarations.fold(0, usize::saturating_add) > MOST_DECLARATIONS
        || styles.matches(['{', ';']).count() > MOST_REREAD_BYTES / styles.len().max(1)
    {
        return Err(too_much(STYLES));
    }
    let mut scale = Scale {
        sheet: StyleSheet::parse(&styles),
        steps: Cell::new(0),
        by_id: HashMap::new(),
        known: HashMap::new(),
    };
    for node in document.descendants() {
        if let Some(id) = node.attribute("id") {
            scale.by_id.entry(id).or_insert(node);
        }
    }
    scale.weigh(document.root_element(), 0).map(drop).map_err(too_much)
}

/// An element with all that it holds and refers to.
#[derive(Clone, Copy, Default)]
struct Load {
    weight: f64,
    /// Each of these inherits its own copy of a pattern or a marker.
    shapes: f64,
    points: f64,
    height: usize,
}

struct Scale<'a> {
    sheet: StyleSheet<'a>,
    steps: Cell<u64>,
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    known: HashMap<NodeId, Load>,
}

impl<'a> Scale<'a> {
    /// An error is the cause.
    fn weigh(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<Load, &'static str> {
        let known = self.known.get(&node.id()).copied();
        if depth + known.map_or(0, |load| load.height) > DEEPEST {
            return Err("its clones, masks or patterns are too deeply nested");
        } else if let Some(load) = known {
            return Ok(load);
        }
        // A reference that leads back here counts as nothing, since usvg drops it.
        self.known.insert(node.id(), Load::default());
        let steps_before = self.steps.get();
        let mut properties = self.properties(node);
        if node.has_tag_name("marker") {
            let inherited = node.ancestors().skip(1).flat_map(|above| self.properties(above));
            properties.extend(inherited.filter(|(name, _)| name.starts_with("marker")));
        }
        if self.steps.get() > MOST_SELECTOR_STEPS {
            return Err(STYLES);
        }
        let mut load = own_load(node, &properties);
        if load.weight > MOST_WEIGHT {
            return Err(FAR);
        }
        load.weight += (self.steps.get() - steps_before) as f64 * SELECTOR_STEP;
        let cloned = properties.iter().filter(|(name, _)| *name == "href");
        let cloned = cloned.filter_map(|(_, link)| self.find(link.trim().strip_prefix('#')?));
        let parts: Vec<Node> = node.children().filter(Node::is_element).chain(cloned).collect();
        for part in parts {
            let part = self.weigh(part, depth + 1)?;
            load.add(part, 1.0);
            (load.shapes, load.points) = (load.shapes + part.shapes, load.points + part.points);
        }
        for (name, value) in properties {
            for link in value.split("url(").skip(1) {
                let id = link.split(['#', ')']).nth(1).unwrap_or_default();
                if let Some(target) = self.find(id.trim_end_matches(['"', '\'', ' '])) {
                    let times = match name {
                        "marker" | "marker-mid" => load.points,
                        "marker-start" | "marker-end" => load.shapes,
                        _ if target.has_tag_name("pattern") => load.shapes.max(1.0),
                        _ => 1.0,
                    };
                    load.add(self.weigh(target, depth + 1)?, times);
                }
            }
        }
        self.known.insert(node.id(), load);
        if load.weight > MOST_WEIGHT { Err(REPEATED) } else { Ok(load) }
    }

    fn find(&self, id: &str) -> Option<Node<'a, 'a>> {
        self.by_id.get(id).copied()
    }

    /// Its attributes, and every style that applies to it, overruled or not.
    fn properties(&self, node: Node<'a, 'a>) -> Vec<(&'a str, &'a str)> {
        let styled = Styled { node, steps: &self.steps };
        let rules = self.sheet.rules.iter();
        let rules = rules.filter(|rule| styled.step() && rule.selector.matches(&styled));
        let own = DeclarationTokenizer::from(node.attribute("style").unwrap_or_default());
        let styles = rules.flat_map(|rule| rule.declarations.iter().copied()).chain(own);
        let attributes = node.attributes().filter(|attribute| attribute.name() != "style");
        let attributes = attributes.map(|attribute| (attribute.name(), attribute.value()));
        attributes.chain(styles.map(|style| (style.name, style.value))).collect()
    }
}

impl Load {
    fn add(&mut self, part: Load, times: f64) {
        self.weight += part.weight * times;
        self.height = self.height.max(part.height + 1);
    }
}

fn own_load(node: Node, properties: &[(&str, &str)]) -> Load {
    let weight = |&(_, value): &(&str, &str)| {
        1.0 + value.len() as f64 * if value.starts_with("data:") { EMBEDDED_BYTE } else { 1.0 }
    };
    let outline = node.attribute("d").or(node.attribute("points")).unwrap_or_default();
    let is_shape = !outline.is_empty()
        || matches!(node.tag_name().name(), "line" | "rect" | "circle" | "ellipse");
    let shapes = f64::from(u8::from(is_shape));
    Load {
        weight: ELEMENT + properties.iter().map(weight).sum::<f64>() + huge_curves(node),
        shapes,
        points: shapes * 4.0 + outline.len() as f64 / 4.0,
        height: 0,
    }
}

/// Curves are cut into more pieces the larger their numbers are.
fn huge_curves(node: Node) -> f64 {
    let curve = |size: f64| if size > 1e5 { size.min(1e7) / 100.0 } else { 0.0 };
    let arc = |radius: f64| curve(radius) + radius.powf(1.0 / 6.0) * 30.0;
    let radii = ["r", "rx", "ry"].into_iter().filter_map(|name| node.attribute(name));
    let radii = radii.flat_map(|radius| LengthListParser::from(radius).next()?.ok());
    let mut weight: f64 = radii.map(|radius| arc(radius.number.abs())).sum();
    let largest = |numbers: &[f64]| numbers.iter().fold(0.0, |most, n| n.abs().max(most));
    // How far from the origin the pen may be.
    let mut reach = 0.0;
    for segment in PathParser::from(node.attribute("d").unwrap_or_default()).map_while(Result::ok) {
        use PathSegment::*;
        let (size, is_curve) = match segment {
            MoveTo { x, y, .. } | LineTo { x, y, .. } => (largest(&[x, y]), false),
            HorizontalLineTo { x: to, .. } | VerticalLineTo { y: to, .. } => (to.abs(), false),
            ClosePath { .. } => continue,
            EllipticalArc { x, y, .. } | SmoothQuadratic { x, y, .. } => (largest(&[x, y]), true),
            CurveTo { x1, y1, x2, y2, x, y, .. } => (largest(&[x1, y1, x2, y2, x, y]), true),
            Quadratic { x1: a, y1: b, x, y, .. } | SmoothCurveTo { x2: a, y2: b, x, y, .. } => {
                (largest(&[a, b, x, y]), true)
            }
        };
        reach = if segment.is_abs() { size.max(reach) } else { size + reach };
        weight += match segment {
            // Radii that are too short for their arc are scaled up.
            EllipticalArc { abs, rx, ry, .. } if rx.abs().min(ry.abs()) > 1e-5 => {
                let chord = if abs { reach } else { size };
                arc(largest(&[rx, ry]) * (chord / rx.abs().min(ry.abs())).max(1.0))
            }
            _ if is_curve => curve(size),
            _ => 0.0,
        };
    }
    weight
}

/// An element that counts the steps of the selectors that are tried on it, and cuts them short.
struct Styled<'a> {
    node: Node<'a, 'a>,
    steps: &'a Cell<u64>,
}

impl Styled<'_> {
    fn step(&self) -> bool {
        self.steps.replace(self.steps.get() + 1) < MOST_SELECTOR_STEPS
    }
}

impl simplecss::Element for Styled<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.node.parent_element().filter(|_| self.step()).map(|node| Self { node, ..*self })
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.node.prev_sibling_element().filter(|_| self.step()).map(|node| Self { node, ..*self })
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.step() && self.node.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.node.prev_sibling_element().is_none()
    }
}
