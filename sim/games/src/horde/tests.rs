use super::*;

#[test]
#[ignore = "prints how the bot fares, for balancing"]
fn report() {
    for seed in 0..2 {
        let mut run = Simulation::<Horde>::new(&Setup::new().seed(seed)).unwrap();
        let mut line = String::new();
        while !matches!(run.game().screen, Screen::Naming) && run.game().night.frames < 13 * MINUTE
        {
            let before = run.game().night.frames;
            run.step(&run.bot_input().unwrap()).unwrap();
            let night = &run.game().night;
            if night.frames != before && night.frames % MINUTE == 600 {
                line += &format!(
                    " f{} l{} h{} |",
                    run.world().count::<Foe>(),
                    night.perks.len(),
                    night.health
                );
            }
        }
        println!("{seed}: {line} {}s h{}", run.game().night.frames / 60, run.game().night.health);
    }
}
