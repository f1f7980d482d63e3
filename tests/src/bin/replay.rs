//! Plays a scenario through one of Footwork's fronts and prints its trace.

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use footwork_tests::replay::{Front, Scenario};

/// Plays a scenario through one of Footwork's fronts and prints one JSON object a line.
#[derive(Parser)]
#[command(name = "replay", version)]
struct Arguments {
    /// The API to drive.
    #[arg(long, value_enum, default_value = "core")]
    via: Via,
    /// Prints the calls that play a walk, in place of its trace. The web's and Godot's replays use it.
    #[arg(long, conflicts_with = "via")]
    script: bool,
    /// The scenario, a JSON file.
    file: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Via {
    Core,
    C,
    Host,
    Bevy,
}

fn main() -> ExitCode {
    let arguments = match Arguments::try_parse() {
        Ok(arguments) => arguments,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            let text = error.to_string();
            let cause = text.split("\n\n").next().unwrap_or_default();
            return refuse(&format!("{} (see --help)", cause.trim_start_matches("error: ")));
        }
    };
    let Err(error) = run(&arguments) else { return ExitCode::SUCCESS };
    match error.downcast_ref::<io::Error>() {
        // The reader, such as `head`, has all that it wants.
        Some(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        _ => refuse(&format!("{error:#}")),
    }
}

fn run(arguments: &Arguments) -> Result<()> {
    let front = match arguments.via {
        Via::Core => Front::Core,
        Via::Host => Front::Host,
        Via::C => Front::C,
        #[cfg(feature = "bevy")]
        Via::Bevy => Front::Bevy,
        #[cfg(not(feature = "bevy"))]
        Via::Bevy => anyhow::bail!("--via bevy needs a build with `--features bevy`"),
    };
    let mut output = BufWriter::new(io::stdout().lock());
    let scenario = Scenario::load(&arguments.file)?;
    if arguments.script {
        scenario.write_script(&mut output)?;
    } else {
        scenario.replay(front, &mut output)?;
    }
    output.flush().context("the trace cannot be written")
}

fn refuse(message: &str) -> ExitCode {
    let words: Vec<&str> = message.split_whitespace().collect();
    eprintln!("replay: {}", words.join(" "));
    ExitCode::from(2)
}
