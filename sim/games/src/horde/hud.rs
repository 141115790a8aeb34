//! The darkness, the music, and all that is written over the picture.

use super::*;
use ratchet_sim::OnlineStage;

const GOLD: Color = Color::hex(0xffd84a);

impl Horde {
    pub(super) fn draw_night(&self, world: &World, draw: &mut Draw) {
        let (night, age) = (&self.night, (world.frame() - self.screen_since) as i32);
        let dawn =
            if self.screen == Screen::Talk(4) { Fx::ratio(age, 180).min(1) } else { Fx::ZERO };
        draw.darkness(Color::hex(0x504880).lerp(Color::hex(0xffe0d0), dawn)).depth(GLOWING - 1);
        draw.particle_blend(Blend::Add);
        let flicker = Angle::degrees(world.frame() as i32 % 360 * 7).sin() * 2;
        for tile in world.tilemap().tiles_of("things", "brazier") {
            draw.light(world.tilemap().center_of(tile), flicker + 56).color(Color::hex(0xffa050));
        }
        for (id, _) in world.all::<Wisp>() {
            draw.light(world.position(id), 20).color(Color::hex(0x4080c0)).attached_to(id);
        }
        let mut pain = Fx::ZERO;
        for (id, hero) in world.all::<Hero>() {
            let (at, radius) = (world.position(id), 80 + 14 * night.rank(Perk::Lantern));
            draw.light(at, radius).color(Color::hex(0xffe8b8)).attached_to(id);
            let wait = Rect::at(at.x - 5, at.y + 8, 10 * hero.dash_wait / hero::DASH_WAIT, 1);
            draw.world().rect(wait).attached_to(id);
            pain = pain.max(Fx::ratio(hero.shield, hero::SHIELD_FRAMES));
        }
        let is_playing = self.screen == Screen::Playing;
        if is_playing && pain > 0 && night.health < night.most_health() && !self.profile.is_calm {
            draw.shader("pain").number("pain", pain);
        }
        if is_playing && night.health <= 2 {
            draw.loop_sound(Cue::new("pulse").fade(20));
        }
        if matches!(self.screen, Screen::Title | Screen::Talk(0)) && world.frame() > 0 {
            draw.fade(Color::BLACK, 1 - Ease::QuadOut.at(Fx::ratio(age, 40)));
        }

        let king = world.all::<Foe>().find(|(_, foe)| foe.breed == foes::KING);
        draw.loop_sound(Cue::new(if king.is_some() { "boss" } else { "night" }).fade(90));
        if let Some((id, king)) = king {
            draw.light(world.position(id), 50).color(Color::hex(0xe07bf0)).attached_to(id);
            let width = king.health * 73 / foes::BREEDS[foes::KING].3;
            draw.canvas().rect(Rect::ints(40, 172, width, 3)).color(Color::hex(0xe07bf0));
        }
    }

    pub(super) fn draw_words(&self, world: &World, draw: &mut Draw) {
        let (words, night, online) = (world.tuning::<Words>(), &self.night, draw.online().clone());
        let (say, dash) = (|key: &str| words.get(key, &self.profile), draw.button_name(DASH));
        let pen = draw.canvas().font("words");
        if world.count::<Hero>() > 0 {
            pen.rect(Rect::ints(0, 0, 320 * night.embers / night.embers_needed(), 2)).color(GOLD);
            for heart in 0..night.most_health() {
                let tint = if heart < night.health { Color::WHITE } else { Color::hex(0x303048) };
                pen.sprite("heart", vec2(4 + 8 * heart, 5)).color(tint);
            }
            let (minutes, seconds) = (night.frames / MINUTE, night.frames / 60 % 60);
            pen.text(format_args!("{minutes}:{seconds:02}"), vec2(160, 5)).centered();
            pen.text(night.score, vec2(316, 5)).right().color(GOLD);
        }
        let notice = match online.stage {
            _ if !online.error.is_empty() => online.error.as_str(),
            OnlineStage::Unavailable if self.screen == Screen::Online => say("no_relay"),
            OnlineStage::Connecting | OnlineStage::Reconnecting => say("connecting"),
            _ => &online.room,
        };
        pen.text(notice, vec2(160, 18)).centered().wrap(300).color(GOLD);
        if let Screen::Talk(page) = self.screen {
            let line = say(&format!("talk_{page}")).replace("{dash}", &dash);
            pen.panel("frame", Rect::ints(20, 120, 280, 52));
            pen.sprite("lamp", vec2(42, 146)).centered().scale(2).image_index(world.frame() / 10);
            pen.text(line, vec2(64, 130)).wrap(226).reveal(world.frame() - self.screen_since);
        }
    }
}
