//! Checks a set, prints its scores and saves its PDFs: `cargo run --example kit -- royal-family`.

use bastide::{Error, Options, Set};

fn main() -> Result<(), Error> {
    let set = Set::load(std::env::args().nth(1).unwrap_or("royal-family".into()))?;
    for remark in set.remarks() {
        println!("{}:{}: {}", remark.file(), remark.line(), remark.message());
    }
    for example in set.score()? {
        println!("{}: {}", example.id, example.sums.join("; "));
    }
    let folder = std::path::Path::new("out").join(set.id());
    set.print(&Options::default().paper("letter"))?.save(&folder)?;
    println!("The PDFs are in {}", folder.display());
    Ok(())
}
