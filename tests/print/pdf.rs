//! Follows a PDF's operators, to find where things land on paper. Millimetres, from the top left.

use std::collections::HashMap;

use kurbo::{Affine, Line, Point, Rect, Size};
use lopdf::content::Content;
use lopdf::{Dictionary, Document, Object, ObjectId};

const MM: f64 = 25.4 / 72.0;

pub struct Pdf {
    pub file: Document,
    pub pages: Vec<Page>,
}

#[derive(Default)]
pub struct Page {
    pub size: Size,
    pub tiles: Vec<Tile>,
    /// Straight strokes that are not part of a picture.
    pub lines: Vec<Stroke>,
    pub texts: Vec<Text>,
    /// How many pictures it places, tiles included.
    pub pictures: usize,
}

/// A picture that is placed through a clip.
pub struct Tile {
    pub form: ObjectId,
    /// From the picture's 100 units to the paper.
    pub transform: Affine,
    pub cut: Rect,
    pub inked: Rect,
}

pub struct Stroke {
    pub line: Line,
    pub width: f64,
    pub dashed: bool,
}

pub struct Text {
    pub text: String,
    pub start: Point,
    pub end: Point,
    pub points: f64,
}

#[derive(Clone, Copy, Default)]
struct State {
    transform: Affine,
    clip: Option<Rect>,
    width: f64,
    dashed: bool,
}

impl Pdf {
    pub fn read(bytes: &[u8]) -> Self {
        let file = Document::load_mem(bytes).unwrap();
        let pages = file.page_iter().map(|id| Page::read(&file, id)).collect();
        Self { file, pages }
    }

    pub fn text(&self) -> String {
        self.pages.iter().map(Page::text).collect::<Vec<_>>().join(" ")
    }

    pub fn tile_counts(&self) -> Vec<usize> {
        self.pages.iter().map(|page| page.tiles.len()).collect()
    }
}

fn numbers(objects: &[Object]) -> Vec<f64> {
    objects.iter().filter_map(|object| object.as_float().ok()).map(f64::from).collect()
}

fn entry<'a>(file: &'a Document, dictionary: &'a Dictionary, path: &[&[u8]]) -> &'a Dictionary {
    path.iter().fold(dictionary, |at, key| file.get_dict_in_dict(at, key).unwrap())
}

impl Page {
    fn read(file: &Document, id: ObjectId) -> Self {
        let dictionary = file.get_dictionary(id).unwrap();
        let media = numbers(dictionary.get(b"MediaBox").unwrap().as_array().unwrap());
        let mut page = Self { size: Size::new(media[2] * MM, media[3] * MM), ..Self::default() };
        let (_, form) = entry(file, dictionary, &[b"Resources", b"XObject"]).iter().next().unwrap();
        let form = file.dereference(form).unwrap().1.as_stream().unwrap();
        let content = Content::decode_strict(&form.decompressed_content().unwrap()).unwrap();
        page.follow(file, entry(file, &form.dict, &[b"Resources"]), &content);
        page
    }

    fn follow(&mut self, file: &Document, resources: &Dictionary, content: &Content) {
        let transform = Affine::new([MM, 0.0, 0.0, -MM, 0.0, self.size.height]);
        let mut state = State { transform, ..State::default() };
        let (mut saved, mut path, mut at) = (Vec::new(), Vec::new(), Point::ZERO);
        let (mut fonts, mut font, mut text_matrix) = (HashMap::new(), Vec::new(), Affine::IDENTITY);
        for operation in &content.operations {
            let (operands, n) = (&operation.operands, numbers(&operation.operands));
            match operation.operator.as_str() {
                "q" => saved.push(state),
                "Q" => state = saved.pop().unwrap(),
                "cm" => state.transform *= Affine::new(n.try_into().unwrap()),
                "w" => state.width = n[0],
                "d" => state.dashed = !operands[0].as_array().unwrap().is_empty(),
                "re" => {
                    let window = Rect::new(n[0], n[1], n[0] + n[2], n[1] + n[3]);
                    state.clip = Some(state.transform.transform_rect_bbox(window));
                }
                "m" => at = state.transform * Point::new(n[0], n[1]),
                "l" => {
                    path.push(Line::new(at, state.transform * Point::new(n[0], n[1])));
                    at = path.last().unwrap().p1;
                }
                "S" => {
                    let State { width, dashed, .. } = state;
                    self.lines.extend(path.drain(..).map(|line| Stroke { line, width, dashed }));
                }
                "f" | "B" => path.clear(),
                "Do" => {
                    let form =
                        entry(file, resources, &[b"XObject"]).get(operands[0].as_name().unwrap());
                    self.place(form.unwrap().as_reference().unwrap(), state);
                }
                "Tf" => font = operands[0].as_name().unwrap().to_vec(),
                "Tm" => text_matrix = Affine::new(n.try_into().unwrap()),
                "TJ" => {
                    let read = || Font::read(file, entry(file, resources, &[b"Font", &font]));
                    let font = fonts.entry(font.clone()).or_insert_with(read);
                    self.texts.push(
                        font.show(operands[0].as_array().unwrap(), state.transform * text_matrix),
                    );
                }
                _ => {}
            }
        }
        assert!(saved.is_empty());
    }

    fn place(&mut self, form: ObjectId, State { transform, clip, .. }: State) {
        self.pictures += 1;
        let cut = transform.transform_rect_bbox(Rect::new(0.0, 0.0, 100.0, 100.0));
        self.tiles.extend(clip.map(|inked| Tile { form, transform, cut, inked }));
    }

    /// In the order of drawing, with single spaces.
    pub fn text(&self) -> String {
        let mut all = String::new();
        let mut end = Point::ZERO;
        for text in &self.texts {
            all.push_str(if text.start.distance(end) < 0.1 { "" } else { " " });
            all.push_str(&text.text);
            end = text.end;
        }
        all.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The solid hairlines.
    pub fn crop_marks(&self) -> Vec<Line> {
        let marks = self.lines.iter().filter(|s| (s.width - 0.2).abs() < 1e-3 && !s.dashed);
        marks.map(|stroke| stroke.line).collect()
    }
}

struct Font {
    texts: HashMap<u16, String>,
    widths: Vec<f64>,
}

impl Font {
    fn read(file: &Document, font: &Dictionary) -> Self {
        let map = font.get_deref(b"ToUnicode", file).unwrap().as_stream().unwrap();
        let map = String::from_utf8(map.decompressed_content().unwrap()).unwrap();
        let hex = |digits: &str| u16::from_str_radix(digits, 16).unwrap();
        let pairs = map
            .lines()
            .filter_map(|line| line.strip_prefix('<')?.strip_suffix('>')?.split_once("> <"));
        let texts = pairs.map(|(code, text)| {
            let units: Vec<u16> =
                (0..text.len()).step_by(4).map(|at| hex(&text[at..at + 4])).collect();
            (hex(code), String::from_utf16(&units).unwrap())
        });
        let glyphs = &font.get(b"DescendantFonts").unwrap().as_array().unwrap()[0];
        let glyphs = file.dereference(glyphs).unwrap().1.as_dict().unwrap();
        let widths = glyphs.get(b"W").unwrap().as_array().unwrap()[1].as_array().unwrap();
        Self { texts: texts.collect(), widths: numbers(widths) }
    }

    fn show(&self, parts: &[Object], transform: Affine) -> Text {
        let mut text = String::new();
        let mut advance = -numbers(parts).iter().sum::<f64>();
        for string in parts.iter().filter_map(|part| part.as_str().ok()) {
            for code in string.as_chunks().0.iter().map(|&pair| u16::from_be_bytes(pair)) {
                text.push_str(self.texts.get(&code).map_or("\u{fffd}", String::as_str));
                advance += self.widths[usize::from(code)];
            }
        }
        let (start, end) = (transform * Point::ZERO, transform * Point::new(advance / 1000.0, 0.0));
        Text { text, start, end, points: transform.determinant().abs().sqrt() / MM }
    }
}
