//! For cutting machines: each sheet as a picture, with cut files of the same size.

use std::fmt::Write;

use kurbo::{Point, Size};
use rayon::prelude::*;

use super::{Document, Pdf};
use crate::backend::pdf::Page;
use crate::base::error::Result;
use crate::base::limits;
use crate::base::sink::Sink;
use crate::scene::Cut;

const DPI: f64 = 300.0;

/// Machines' programs tell lines apart by layer or by colour.
struct Layer {
    name: &'static str,
    /// As SVG and DXF name it.
    colour: (&'static str, u8),
    is_closed: bool,
    lines: Vec<Vec<Point>>,
}

/// Gives each sheet's path, less its extension. They are numbered as the PDF's pages are.
pub fn save(part: Pdf, document: &Document, sink: &dyn Sink) -> Result<Vec<String>> {
    let Some(prefix) = part.cut_files() else { return Ok(Vec::new()) };
    let save = |(index, page): (usize, Page)| {
        let (stem, size) = (format!("{prefix}{}", index + 1), page.picture.size);
        let dpi = DPI.min((f64::from(limits::PNG_SIDE) / size.max_side() * 25.4).floor());
        let layers = layers(&page);
        sink.put(&format!("{stem}.png"), page.png(dpi))?;
        sink.put(&format!("{stem}.svg"), svg(size, &layers).into_bytes())?;
        sink.put(&format!("{stem}.dxf"), dxf(size, &layers).into_bytes())?;
        Ok(stem)
    };
    document.pages().enumerate().map(save).collect::<Vec<_>>().into_iter().collect()
}

/// The paper's edge comes too, since many programs crop what they import to its lines.
fn layers(page: &Page) -> [Layer; 3] {
    let (mut outlines, mut folds) = (Vec::new(), Vec::new());
    for cut in page.picture.cuts() {
        match cut {
            Cut::Outline(corners) => outlines.push(corners),
            Cut::Fold(line) => folds.push(vec![line.p0, line.p1]),
        }
    }
    let paper = vec![Cut::corners(page.picture.frame())];
    [
        Layer { name: "paper", colour: ("#00ff00", 3), is_closed: true, lines: paper },
        Layer { name: "fold", colour: ("#0000ff", 5), is_closed: false, lines: folds },
        Layer { name: "cut", colour: ("#ff0000", 1), is_closed: true, lines: outlines },
    ]
}

// Writing to a `String` cannot fail.
fn svg(Size { width, height }: Size, layers: &[Layer]) -> String {
    let mut file = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.3}mm\" height=\"{height:.3}mm\" \
         viewBox=\"0 0 {width:.3} {height:.3}\">\n"
    );
    for Layer { name, colour: (colour, _), is_closed, lines } in layers {
        let _ = writeln!(
            file,
            "<g id=\"{name}\" fill=\"none\" stroke=\"{colour}\" stroke-width=\"0.1\">"
        );
        for line in lines {
            let points: Vec<String> =
                line.iter().map(|at| format!("{:.3} {:.3}", at.x, at.y)).collect();
            let end = if *is_closed { "Z" } else { "" };
            let _ = writeln!(file, "<path d=\"M{}{end}\"/>", points.join("L"));
        }
        file.push_str("</g>\n");
    }
    file + "</svg>\n"
}

/// Release 12, which every program reads, in millimetres from the paper's bottom left.
fn dxf(paper: Size, layers: &[Layer]) -> String {
    let mut file = String::from(
        "0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n9\n$INSUNITS\n70\n4\n0\nENDSEC\n\
         0\nSECTION\n2\nTABLES\n0\nTABLE\n2\nLTYPE\n70\n1\n\
         0\nLTYPE\n2\nCONTINUOUS\n70\n0\n3\nSolid\n72\n65\n73\n0\n40\n0.0\n0\nENDTAB\n",
    );
    let _ = writeln!(file, "0\nTABLE\n2\nLAYER\n70\n{}", layers.len());
    for Layer { name, colour: (_, colour), .. } in layers {
        let _ = writeln!(file, "0\nLAYER\n2\n{name}\n70\n0\n62\n{colour}\n6\nCONTINUOUS");
    }
    file.push_str("0\nENDTAB\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n");
    for Layer { name, is_closed, lines, .. } in layers {
        for line in lines {
            let flags = u8::from(*is_closed);
            let _ = writeln!(
                file,
                "0\nPOLYLINE\n8\n{name}\n66\n1\n10\n0.0\n20\n0.0\n30\n0.0\n70\n{flags}"
            );
            for at in line {
                let (x, y) = (at.x, paper.height - at.y);
                let _ = writeln!(file, "0\nVERTEX\n8\n{name}\n10\n{x:.3}\n20\n{y:.3}");
            }
            let _ = writeln!(file, "0\nSEQEND\n8\n{name}");
        }
    }
    file + "0\nENDSEC\n0\nEOF\n"
}
