//! Help, completions and wrong calls.

use crate::sandbox::Sandbox;

const COMMANDS: [&str; 7] = ["inspect", "check", "diff", "export", "probe", "survey", "completions"];

fn empty() -> Sandbox {
    Sandbox::with::<&str>([])
}

#[test]
fn the_help_of_every_command_has_an_example_of_it() {
    for command in COMMANDS {
        empty().run(&format!("{command} --help")).exits(0).says(&format!("  texeltrace {command} "));
    }
}

#[test]
fn completions_know_every_command() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = empty().run(&format!("completions {shell}")).exits(0).out;
        assert!(COMMANDS.iter().all(|command| script.contains(command)), "{shell}");
    }
}

#[test]
fn a_wrong_call_exits_with_2() {
    for call in
        ["", "dance", "check", "check . --json --csv findings", "export .", "probe a --surface a --at=1,2"]
    {
        assert_eq!(empty().run(call).exits(2).out, "", "{call}");
    }
}

#[test]
fn an_input_that_is_not_there_is_named() {
    for call in ["inspect", "check", "survey", "export --out a.png", "probe --surface a --at=0,0,0"] {
        empty().run(&format!("{call} absent.lwo")).exits(2).says("absent.lwo");
    }
}
