//! What is drawn over the map: plans, loads, the selection and the drag.

use super::orders::Answer;
use super::*;
use hud::{GOLD, INK, RED};

/// Over the ground and under the colonists.
const FLOOR: i16 = -1;
const BLUEPRINT: Color = Color::hex(0xaef0ff).with_alpha(150);

pub fn draw(colony: &Colony, world: &World, draw: &mut Draw) {
    let (map, visible) = (world.tilemap(), draw.viewport().visible().grow(terrain::TILE_SIZE));
    let pointer = (!hud::covers(draw.screen())).then(|| draw.pointer());
    let drag = colony.drag_start.map(|start| (start, draw.pointer()));
    let pen = draw.world();

    piles(colony.stock, map, pen);
    for (&site, job) in
        colony.jobs.iter().filter(|(site, _)| visible.contains(map.center_of(**site)))
    {
        plan(job.task, map.center_of(site), pen);
    }
    for id in world.query_rect(visible, COLONIST).entities() {
        colonist(colony, world, id, pen);
    }
    if let Some((from, to)) = drag.or(pointer.map(|at| (at, at))) {
        preview(colony.tool, map, from, to, pen);
    }
    if let Some(Notice { tile, answer, .. }) = colony.notice {
        let sprite = if answer == Answer::Accepted { "flag" } else { "cross" };
        pen.sprite(sprite, map.center_of(tile)).centered();
    }
}

/// Wood on the left of the stockpile and stone on the right, one piece for every three.
fn piles(stock: Stock, map: &Tilemap, pen: &mut Pen) {
    for (material, left) in [(Material::Wood, -34), (Material::Stone, 14)] {
        for piece in 0..((stock[material] + 2) / 3).min(18) {
            let offset = vec2(left + piece % 2 * 20, 36 - piece / 2 * 9);
            pen.sprite(material.name(), map.center_of(terrain::HOME) + offset)
                .centered()
                .depth(FLOOR);
        }
    }
}

fn plan(task: Task, center: Vec2, pen: &mut Pen) {
    let (sprite, tint) = match task {
        Task::Gather => ("axe", Color::WHITE),
        Task::Build(Structure::Wall) => ("wall", BLUEPRINT),
        Task::Build(Structure::Road) => ("road", BLUEPRINT),
    };
    pen.sprite(sprite, center).centered().color(tint).depth(FLOOR);
    let frame = if task == Task::Gather { GOLD.with_alpha(150) } else { BLUEPRINT };
    pen.rect(Rect::around(center, vec2(30, 30))).outline().width(2).color(frame).depth(FLOOR);
}

fn colonist(colony: &Colony, world: &World, id: Id, pen: &mut Pen) {
    let (map, position) = (world.tilemap(), world.position(id));
    let Colonist { activity, load } = *world.fetch::<Colonist>(id);
    if world.has::<Selected>(id) {
        pen.circle(position, 18).outline().width(2).depth(FLOOR).attached_to(id);
        for tile in world.fetch::<Walker>(id).route() {
            pen.rect(Rect::around(map.center_of(tile), vec2(4, 4))).depth(FLOOR);
        }
    }
    if let Some(load) = load {
        pen.sprite(load.material.name(), position - vec2(0, 18)).centered().attached_to(id);
    }
    if let Activity::Working { site, frames } = activity {
        let done = Fx::ratio(frames, colony.jobs[&site].task.work_frames()).min(1);
        let bar = map.center_of(site) + vec2(-12, 10);
        pen.rect(Rect::at(bar.x, bar.y, 24, 4).grow(2)).color(INK);
        pen.rect(Rect::at(bar.x, bar.y, done * 24, 4)).color(GOLD);
    }
}

/// What letting go of the button would do.
fn preview(tool: Tool, map: &Tilemap, from: Vec2, to: Vec2, pen: &mut Pen) {
    if tool == Tool::Select && from != to {
        pen.rect(Rect::between(from, to)).color(Color::WHITE.with_alpha(40));
        pen.rect(Rect::between(from, to)).outline().width(2);
    }
    for site in tool.sites(map, from, to) {
        let task = tool.task(map, site);
        let refused = tool == Tool::Remove || task.is_none() && tool != Tool::Gather;
        pen.rect(map.tile_rect(site))
            .color(if refused { RED } else { Color::WHITE }.with_alpha(70));
        if let Some(task) = task {
            plan(task, map.center_of(site), pen);
        }
    }
}

pub fn dust(world: &mut World, site: Tile, count: u32) {
    let chip = Particle::at(world.tilemap().center_of(site)).rect().scale(5).shrink(fx!(0.15));
    let chip = chip.color(Color::hex(0xe0b877)).acceleration(vec2(0, fx!(0.05))).life(24).depth(1);
    world.explode(count, 1, chip.vary_angle(Angle::degrees(60)).vary_speed(fx!(0.4)));
}
