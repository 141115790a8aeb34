//! What must hold after every step.

use super::*;

pub fn check(colony: &Colony, world: &World) -> Result<(), String> {
    let map = world.tilemap();
    let mut counted = colony.stock;
    for (id, colonist) in world.all::<Colonist>() {
        let tile = world.fetch::<Walker>(id).tile();
        if !map.is_walkable(tile) {
            return Err(format!("colonist {id} stands on {tile}, which is blocked"));
        }
        if let Some(site) = colonist.activity.site()
            && colony.jobs.get(&site).and_then(|job| job.worker) != Some(id)
        {
            return Err(format!("colonist {id} works at {site}, but that job is not its own"));
        }
        if let Activity::Fetching(_, promised) = colonist.activity {
            counted.put(promised);
        }
        if let Some(load) = colonist.load {
            counted.put(load);
        }
    }
    if counted != colony.wealth || colony.stock.wood < 0 || colony.stock.stone < 0 {
        return Err(format!("materials do not add up: {counted:?} of {:?}", colony.wealth));
    }

    let mut waiting = 0;
    for (&site, job) in &colony.jobs {
        match job.worker {
            None => waiting += 1,
            Some(id) if world.fetch::<Colonist>(id).activity.site() != Some(site) => {
                return Err(format!("the job at {site} is held by {id}, who has left it"));
            }
            Some(_) if !job.task.fits(map, site) => {
                return Err(format!("the job at {site} no longer fits its tile"));
            }
            Some(_) => {}
        }
    }
    if waiting != colony.queue.len() {
        return Err(format!("{waiting} jobs wait, but the queue holds {}", colony.queue.len()));
    }
    Ok(())
}
