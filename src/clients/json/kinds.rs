//! The terrains and places that sets declare.

use super::{format, piece_pictures};
use crate::base::error::Result;
use crate::clients::job::Job;
use crate::model::{Form, KindInfo, TileSet, Worded};
use crate::rules::claimable;

pub fn terrains(set: &TileSet) -> Vec<format::Terrain> {
    let claimable = claimable(set);
    let terrain = |info: &KindInfo| {
        let declared = info.declared.as_ref().filter(|_| info.kind.form() != Form::Place)?;
        let met = set.edges().filter(|&other| other != info.kind && info.meets.contains(other));
        Some(format::Terrain {
            id: info.id.clone(),
            set: set[declared.set].id.clone(),
            name: info.name.clone(),
            letter: info.kind.letter(),
            form: info.kind.form().word(),
            meets: met.map(|other| set.word(other).to_owned()).collect(),
            meeting: info.meeting.word(),
            claimable: claimable.contains(&info.kind),
            text: declared.text.clone(),
        })
    };
    set.kinds.iter().filter_map(terrain).collect()
}

pub fn places(job: &Job) -> Result<Vec<format::Place>> {
    let (set, claimable) = (job.set, claimable(job.set));
    let mut places = Vec::new();
    for info in &set.kinds {
        let (Some(declared), Some(picture)) = (&info.declared, job.painter.place(info.kind)) else {
            continue;
        };
        places.push(format::Place {
            id: info.id.clone(),
            set: set[declared.set].id.clone(),
            name: info.name.clone(),
            area: info
                .area
                .as_ref()
                .map(|area| area.0.iter().map(|step| [step.x, step.y]).collect()),
            claimable: claimable.contains(&info.kind),
            text: declared.text.clone(),
            pictures: piece_pictures(job, &picture, &format!("places/{}", info.id), &info.name)?,
        });
    }
    Ok(places)
}
