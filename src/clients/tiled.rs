//! A tileset for the Tiled map editor, with an edge Wang set and a sample map.

use super::job::Job;
use super::mosaic::Mosaic;
use crate::base::chance::Rng;
use crate::base::error::{Error, Result};
use crate::base::limits::PNG_SIDE;
use crate::base::markup::escape;
use crate::model::{Edge, Rotation, Side, Tile};

const DECLARATION: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
/// For the built-in edges, and then for terrains that have no colour of their own.
const EDGE_COLOURS: [u32; 4 + crate::base::limits::TERRAINS] = [
    0xc8742c, 0xf4ecd8, 0x5c9e3c, 0x3c8cd0, 0x1f5c33, 0x6b5b4b, 0x1f4f8f, 0x9a9da3, 0xd9c05a,
    0x8f3f97, 0xc23b3b, 0x2fb5a8, 0xf09ac0, 0x2b2b30,
];
/// The flips that make each clockwise quarter turn of a cell.
const TURN_FLAGS: [u32; 4] = [0, 0xA000_0000, 0xC000_0000, 0x6000_0000];
/// Of each kind of tile, in the sample map.
const MOST_COPIES: u32 = 9;

pub fn write(job: &Job) -> Result<()> {
    if job.tiles.is_empty() {
        return Ok(());
    }
    let mosaic = Mosaic::of_tiles(job.tiles.len(), job.pixels);
    if mosaic.size()[0] > PNG_SIDE {
        let most = PNG_SIDE / mosaic.columns - 2 * mosaic.padding;
        return Err(Error::Usage(format!(
            "{} tiles of {} pixels do not fit in one picture. Use --pixels {most} or fewer.",
            job.tiles.len(),
            job.pixels
        )));
    }
    let tiles: Vec<&Tile> = job.tiles.iter().map(|&id| &job.set[id]).collect();
    job.put("tiles.png", job.tile_mosaic(&mosaic, &job.tiles))?;
    job.put("tileset.tsx", tileset(job, &mosaic, &tiles))?;
    job.put("sample.tmx", map(job.pixels, &landscape(&tiles)))
}

fn tileset(job: &Job, mosaic: &Mosaic, tiles: &[&Tile]) -> String {
    let (name, side, [width, height]) = (escape(&job.set.info().name), job.pixels, mosaic.size());
    let (margin, spacing, columns) = (mosaic.padding, 2 * mosaic.padding, mosaic.columns);
    // Tiled counts every cell of the picture, spare ones too.
    let cells = columns * mosaic.rows;
    let entry = |(index, tile): (usize, &&Tile)| {
        let (name, count, edges) =
            (escape(&job.set.tile_name(job.tiles[index])), tile.count, tile.edge_letters());
        format!(
            r#" <tile id="{index}" probability="{count}">
  <properties>
   <property name="count" type="int" value="{count}"/>
   <property name="edges" value="{edges}"/>
   <property name="tile" value="{name}"/>
  </properties>
 </tile>
"#
        )
    };
    let edges: Vec<Edge> = job.set.edges().collect();
    let colour = |(index, &edge): (usize, &Edge)| {
        let own = job.set[edge].declared.as_ref().and_then(|declared| declared.colour);
        let colour = format!("#{:06x}", own.unwrap_or(EDGE_COLOURS[index]));
        format!(
            "   <wangcolor name=\"{}\" color=\"{colour}\" tile=\"-1\" probability=\"1\"/>\n",
            escape(job.set.word(edge))
        )
    };
    let wang_tile = |(index, tile): (usize, &&Tile)| {
        let id = tile
            .edges
            .map(|edge| {
                format!("{},0", 1 + edges.iter().take_while(|&&other| other != edge).count())
            })
            .join(",");
        format!("   <wangtile tileid=\"{index}\" wangid=\"{id}\"/>\n")
    };
    let entries: String = tiles.iter().enumerate().map(entry).collect();
    let colours: String = edges.iter().enumerate().map(colour).collect();
    let wang_tiles: String = tiles.iter().enumerate().map(wang_tile).collect();
    format!(
        r#"{DECLARATION}
<tileset version="1.8" name="{name}" tilewidth="{side}" tileheight="{side}" spacing="{spacing}" margin="{margin}" tilecount="{cells}" columns="{columns}">
 <transformations hflip="0" vflip="0" rotate="1" preferuntransformed="0"/>
 <image source="tiles.png" width="{width}" height="{height}"/>
{entries} <wangsets>
  <wangset name="edges" type="edge" tile="-1">
{colours}{wang_tiles}  </wangset>
 </wangsets>
</tileset>
"#
    )
}

/// A tile on the map, by its index in the tileset.
type Cell = Option<(usize, Rotation)>;

/// Lays the tiles in rows, each against matching sides. A square that nothing fits stays empty,
/// which frees its neighbours, so every tile finds a place.
fn landscape(tiles: &[&Tile]) -> Vec<Vec<Cell>> {
    let mut rng = Rng::named("sample map");
    let copies = |(index, tile): (usize, &&Tile)| {
        std::iter::repeat_n(index, tile.count.clamp(1, MOST_COPIES) as usize)
    };
    let mut deck: Vec<usize> = tiles.iter().enumerate().flat_map(copies).collect();
    rng.shuffle(&mut deck);
    let width = (deck.len() as f64 * 1.5).sqrt().ceil() as usize;
    let shows = |(tile, turn): (usize, Rotation), side: Side| {
        tiles[tile].edges[side.turned(turn.inverse()).index()]
    };
    let mut rows: Vec<Vec<Cell>> = Vec::new();
    while !deck.is_empty() {
        let mut row: Vec<Cell> = Vec::new();
        for column in 0..width {
            let neighbours = [
                (Side::N, rows.last().and_then(|above| above[column])),
                (Side::W, row.last().copied().flatten()),
            ];
            let fits = |laid| {
                neighbours.iter().all(|&(side, other)| {
                    other.is_none_or(|other| shows(other, side.opposite()) == shows(laid, side))
                })
            };
            let mut turns = Rotation::ALL;
            rng.shuffle(&mut turns);
            let mut choices = (0..deck.len()).flat_map(|place| turns.map(|turn| (place, turn)));
            let choice = choices.find(|&(place, turn)| fits((deck[place], turn)));
            row.push(choice.map(|(place, turn)| (deck.swap_remove(place), turn)));
        }
        rows.push(row);
    }
    rows
}

fn map(side: u32, rows: &[Vec<Cell>]) -> String {
    let (width, height) = (rows.first().map_or(0, Vec::len), rows.len());
    let number = |cell: &Cell| {
        cell.map_or(0, |(tile, turn)| (tile as u32 + 1) | TURN_FLAGS[turn.quarters()]).to_string()
    };
    let lines: Vec<String> =
        rows.iter().map(|row| row.iter().map(number).collect::<Vec<_>>().join(",")).collect();
    let cells = lines.join(",\n");
    format!(
        r#"{DECLARATION}
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{side}" tileheight="{side}" infinite="0" nextlayerid="2" nextobjectid="1">
 <tileset firstgid="1" source="tileset.tsx"/>
 <layer id="1" name="tiles" width="{width}" height="{height}">
  <data encoding="csv">
{cells}
</data>
 </layer>
</map>
"#
    )
}
