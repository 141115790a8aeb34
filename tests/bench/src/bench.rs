//! Which cases to run, and how their results are printed.

use crate::race::Race;
use serde_json::json;

/// What a figure with no peer is held to.
#[derive(Clone, Copy)]
pub enum Goal {
    None,
    AtLeast(f64),
    AtMost(f64),
}

#[derive(Default)]
pub struct Bench {
    pub filter: String,
    pub json: bool,
    pub tiny: bool,
    pub cases_run: usize,
}

impl Bench {
    /// Whether to run this case. Ask before building its scene.
    pub fn wants(&self, case: &str) -> bool {
        case.contains(&self.filter)
    }

    /// A count of bodies or frames: as given, or a hundredth of that in a tiny run.
    pub fn size(&self, full: usize) -> usize {
        if self.tiny { (full / 100).max(20).min(full) } else { full }
    }

    /// Runs a race, prints it, and returns our time for one frame in nanoseconds. The target is
    /// the least that the fastest peer's time over ours should be.
    pub fn race(&mut self, case: &str, target: f64, race: Race) -> f64 {
        let times = race.run(case, self.tiny);
        let (ours_ns, peers) = (times[0].1, &times[1..]);
        let fastest = peers.iter().min_by(|a, b| a.1.total_cmp(&b.1));
        let &(peer, peer_ns) = fastest.expect("a race has a peer");
        let ratio = peer_ns / ours_ns;
        self.cases_run += 1;
        if self.json {
            let (ours_ns, peer_ns) = (ours_ns.round() as u64, peer_ns.round() as u64);
            let line = json!({
                "case": case, "ours_ns": ours_ns, "peer": peer, "peer_ns": peer_ns, "target": target
            });
            println!("{line}");
        } else {
            let each: Vec<_> =
                peers.iter().map(|(name, ns)| format!("{name} {}", time(*ns))).collect();
            let verdict = self.verdict(ratio >= target);
            println!(
                "{case:<28}{ratio:>7.2}x  target {target:<4} {verdict:<7} ours {}; {}",
                time(ours_ns),
                each.join(", ")
            );
        }
        ours_ns
    }

    /// Our time for one frame in nanoseconds, with no peer and nothing printed.
    pub fn time(&self, case: &str, race: Race) -> f64 {
        race.run(case, self.tiny)[0].1
    }

    /// Prints a figure that has no peer.
    pub fn report(&mut self, case: &str, value: f64, unit: &str, goal: Goal) {
        self.cases_run += 1;
        if self.json {
            return println!("{}", json!({"case": case, "value": value, "unit": unit}));
        }
        let goal = match goal {
            Goal::None => String::new(),
            Goal::AtLeast(least) => format!("  at least {least} {}", self.verdict(value >= least)),
            Goal::AtMost(most) => format!("  at most {most} {}", self.verdict(value <= most)),
        };
        let decimals = if value < 100.0 { 2 } else { 0 };
        println!("{case:<28}{value:>7.decimals$} {unit}{goal}");
    }

    fn verdict(&self, met: bool) -> &'static str {
        match (self.tiny, met) {
            (true, _) => "(tiny)",
            (false, true) => "met",
            (false, false) => "MISSED",
        }
    }
}

fn time(nanoseconds: f64) -> String {
    match nanoseconds {
        ..1e3 => format!("{nanoseconds:.1} ns"),
        ..1e6 => format!("{:.1} us", nanoseconds / 1e3),
        _ => format!("{:.2} ms", nanoseconds / 1e6),
    }
}
