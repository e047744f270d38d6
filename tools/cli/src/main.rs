//! The `surefoot` program.

mod bake;
mod baking;
mod check;
mod courses;
mod drill;
mod events;
mod findings;
mod hosted;
mod output;
mod picture;
mod real_server;
mod render;
mod replay;
mod route;
mod server_process;
mod setup;
mod sim;
#[cfg(target_os = "linux")]
mod soak;
mod sweep;
mod trial;
mod verify;

use clap::Parser;
use std::process::ExitCode;

/// Bots for GoldSrc servers that bake their own navigation.
#[derive(Parser)]
#[command(name = "surefoot", version)]
enum Command {
    /// Bake maps into .sfnav files, so that a server need not
    Bake(bake::Arguments),
    /// Draw a map's mesh and links from above, as a PNG or an SVG
    Render(render::Arguments),
    /// Plan routes between pairs of points, and print each as JSON
    Route(route::Arguments),
    /// List the spawn points and items that cannot be reached, the places with no way out, and what is not understood
    Check(check::Arguments),
    /// Run bots on a map in the headless host, and draw their trails
    Sim(sim::Arguments),
    /// Turn the event log of a match into a web page that replays it from above
    Replay(replay::command::Arguments),
    /// Bake, check and play a folder of maps, and rank them by trouble in a web page
    Sweep(sweep::Arguments),
    /// Have a bot try every link and some routes, in the headless host or on a real server
    Verify(verify::Arguments),
    /// Send bots across the prop courses, with each defence against props and with none
    Trial(trial::Arguments),
    /// Scatter mixed props along the routes of any map, and compare tours with them and without
    Scatter(trial::scatter::Arguments),
    /// Have bots use each weapon and ability of Natural Selection or Counter-Strike on a real server
    Drill(drill::Arguments),
    /// Play for hours on a real server, with level changes, kicks and other disorder, and watch for crashes and leaks
    #[cfg(target_os = "linux")]
    Soak(soak::Arguments),
    /// Write the demo map and the test courses as BSP files
    Courses(courses::Arguments),
    /// Unpack the plugin into a mod's folder, and list it in Metamod's plugins.ini
    Install(setup::install::Arguments),
    /// Explain why the plugin would not load in a mod's folder
    Doctor(setup::doctor::Arguments),
}

/// Prints a line. A reader that has gone, as `head` does, ends the program as a failure, with no complaint.
macro_rules! say {
    ($($argument:tt)*) => {{
        use std::io::Write;
        writeln!(std::io::stdout(), $($argument)*)?
    }};
}
use say;

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Bake(arguments) => bake::run(&arguments),
        Command::Render(arguments) => render::run(&arguments),
        Command::Route(arguments) => route::run(&arguments),
        Command::Check(arguments) => check::run(&arguments),
        Command::Sim(arguments) => sim::run(&arguments),
        Command::Replay(arguments) => replay::command::run(&arguments),
        Command::Sweep(arguments) => sweep::run(&arguments),
        Command::Verify(arguments) => verify::run(&arguments),
        Command::Scatter(arguments) => trial::scatter::run(&arguments),
        Command::Drill(arguments) => drill::run(&arguments),
        Command::Trial(arguments) => trial::run(&arguments),
        #[cfg(target_os = "linux")]
        Command::Soak(arguments) => soak::run(&arguments),
        Command::Courses(arguments) => courses::run(&arguments),
        Command::Install(arguments) => setup::install::run(&arguments),
        Command::Doctor(arguments) => setup::doctor::run(&arguments),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::FAILURE
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
