//! The examples at the end of `--help`.

/// `GAME` stands for the first of the program's games. Those with `true` are in the main help too.
const EXAMPLES: &[(&str, bool)] = &[
    ("games", false),
    ("run GAME --random --frames 3600 --record a.rec", true),
    ("run GAME --seed 7 --script moves.txt", false),
    ("run --load a.save --frames 60", false),
    ("run GAME --random --host 127.0.0.1:7777 --players 2", false),
    ("run GAME --random --join 127.0.0.1:7777 --lag 100 --loss 5", false),
    ("verify a.rec", true),
    ("verify --sync a.rec b.rec", false),
    ("verify tests/golden", false),
    ("info a.rec", false),
    ("dump a.rec --frame 412", true),
    ("dump a.rec --section game", false),
    ("save a.rec --frame 412 --out a.save", false),
    ("diff a.rec b.rec", false),
    ("diff a.rec a.save", false),
    ("script a.rec > moves.txt", false),
    ("trim a.rec --to 600 --out b.rec", false),
    ("bless a.rec b.rec", false),
    ("bless --repair win.rec", false),
    ("soak GAME --seeds 0..200 --frames 3600", true),
    ("soak GAME --seeds 0..1000 --shard 1/4 --out failures", false),
    ("soak GAME --online --frames 600", false),
    ("explore GAME --reach won --map map.png", true),
    ("explore GAME --steps 50000000 --shard 1/4 --out found", false),
    ("explore --from level3.rec", false),
    ("profile a.rec", false),
    ("profile a.rec --top 10 --runs 5", false),
    ("assets assets/sprites/sprites.json", false),
    ("completions bash > ~/.local/share/bash-completion/completions/PROGRAM", false),
];

const EXIT_STATUS: &str = "Exit status: 0 for success, 1 when a check finds a difference or a \
                           game fails, 2 for bad usage or a bad file.";

pub(super) fn with_examples(command: clap::Command, program: &str, game: &str) -> clap::Command {
    let list = |wanted: &dyn Fn(&str, bool) -> bool| {
        let examples = EXAMPLES.iter().filter(|&&(words, is_main)| wanted(words, is_main));
        let lines: String = examples.map(|(words, _)| format!("\n  PROGRAM {words}")).collect();
        format!("Examples:{lines}").replace("GAME", game).replace("PROGRAM", program)
    };
    let main_help = format!("{}\n\n{EXIT_STATUS}", list(&|_, is_main| is_main));
    command.after_help(main_help).mut_subcommands(|subcommand| {
        let examples = list(&|words, _| words.split(' ').next() == Some(subcommand.get_name()));
        subcommand.after_help(examples)
    })
}
