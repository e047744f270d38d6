//! A plugin that plays fixed inputs on the `gym` map and writes down where they lead. `record FILE` starts it,
//! and `record FILE cstrike` in Counter-Strike.
//! It needs 100 frames a second, and sends one command in each.

use metamod_ffi::{Client, Engine, Event, Panic, Plugin, UserCommand};

const FRAME_MSEC: u8 = 10;
/// Each trajectory is 5 s long, after 1 s in which the player comes to rest at its start.
pub const SETTLING_FRAMES: usize = 100;
const FRAMES: usize = 500;
pub const FRAMES_A_SAMPLE: usize = 10;

/// What takes a player into Counter-Strike, a second apart. Its first round then takes some seconds to begin.
const JOINING: [&str; 8] = ["", "jointeam 1", "joinclass 1", "", "", "", "", ""];

const JUMP: u16 = 1 << 1;
const DUCK: u16 = 1 << 2;
const FORWARD: u16 = 1 << 3;
const USE: u16 = 1 << 5;
const RIGHT: u16 = 1 << 10;

/// Until which frame, the buttons, the pitch, the yaw, and how far the yaw turns on each frame.
pub type Step = (usize, u16, f32, f32, f32);

/// A name, where the feet start, and the inputs. After the last step, nothing is pressed.
pub const TRAJECTORIES: &[(&str, [f32; 2], &[Step])] = &[
    (
        "walk",
        [64.0, 64.0],
        &[
            (150, FORWARD, 0.0, 5.0, 0.0),
            (200, 0, 0.0, 0.0, 0.0),
            (300, FORWARD | RIGHT, 0.0, 50.0, 0.0),
            (450, FORWARD, 0.0, 10.0, -0.1),
        ],
    ),
    ("slope", [64.0, 384.0], &[(450, FORWARD, 0.0, 3.0, 0.0)]),
    ("stairs", [64.0, 640.0], &[(180, FORWARD, 0.0, 4.0, 0.0), (400, FORWARD, 0.0, 182.0, 0.0)]),
    ("wall", [300.0, 900.0], &[(400, FORWARD, 0.0, -20.0, 0.0)]),
    ("crouch", [64.0, 1150.0], &[(250, FORWARD | DUCK, 0.0, 0.0, 0.0), (480, FORWARD, 0.0, 0.0, 0.0)]),
    (
        "jump",
        [64.0, 128.0],
        &[
            (50, FORWARD, 0.0, 0.0, 0.0),
            (150, FORWARD | JUMP, 0.0, 0.0, 0.0),
            (160, FORWARD, 0.0, 0.0, 0.0),
            (165, FORWARD | JUMP, 0.0, 0.0, 0.0),
            (300, FORWARD | DUCK, 0.0, 0.0, 0.0),
            (350, 0, 0.0, 0.0, 0.0),
            (360, JUMP, 0.0, 0.0, 0.0),
        ],
    ),
    (
        "air_control",
        [64.0, 200.0],
        &[
            (60, FORWARD, 0.0, 0.0, 0.0),
            (62, FORWARD | JUMP, 0.0, 0.0, 0.0),
            (130, RIGHT, 0.0, 0.0, -0.3),
            (200, FORWARD, 0.0, 10.0, 0.0),
            (202, JUMP, 0.0, 0.0, 0.0),
            (260, FORWARD, 0.0, 170.0, 0.0),
        ],
    ),
    (
        "ladder",
        [128.0, 1408.0],
        &[
            (80, FORWARD, -20.0, 0.0, 0.0),
            (110, FORWARD, 80.0, 0.0, 0.0),
            (130, 0, 0.0, 0.0, 0.0),
            (300, FORWARD, -30.0, 2.0, 0.0),
        ],
    ),
    (
        "water",
        [128.0, 1664.0],
        &[
            (130, FORWARD, 30.0, 0.0, 0.0),
            (170, 0, 0.0, 0.0, 0.0),
            (230, FORWARD, -60.0, 0.0, 0.0),
            (420, FORWARD | JUMP, -10.0, 0.0, 0.0),
        ],
    ),
    ("door", [128.0, 1920.0], &[(300, FORWARD, 0.0, 0.0, 0.0)]),
    ("button", [140.0, 2160.0], &[(20, 0, 0.0, 60.0, 0.0), (25, USE, 0.0, 60.0, 0.0), (350, FORWARD, 0.0, 0.0, 0.0)]),
    ("lift", [200.0, 2432.0], &[(35, FORWARD, 0.0, 0.0, 0.0), (250, 0, 0.0, 0.0, 0.0), (300, FORWARD, 0.0, 0.0, 0.0)]),
    ("teleporter", [128.0, 2688.0], &[(200, FORWARD, 0.0, 0.0, 0.0)]),
    ("push", [128.0, 2880.0], &[(30, FORWARD, 0.0, 0.0, 0.0), (40, FORWARD | JUMP, 0.0, 0.0, 0.0)]),
    (
        "conveyor",
        [128.0, 3200.0],
        &[(60, FORWARD, 0.0, 0.0, 0.0), (250, 0, 0.0, 0.0, 0.0), (280, FORWARD, 0.0, 160.0, 0.0)],
    ),
    ("train", [128.0, 3456.0], &[(35, FORWARD, 0.0, 0.0, 0.0)]),
];

pub fn command(steps: &[Step], frame: usize) -> UserCommand {
    let index = steps.iter().position(|step| frame < step.0);
    let began = index.and_then(|index| index.checked_sub(1)).map_or(0, |before| steps[before].0);
    let (_, buttons, pitch, yaw, turn) = index.map_or((0, 0, 0.0, 0.0, 0.0), |index| steps[index]);
    let movement = [FORWARD, RIGHT, 0].map(|key| if buttons & key != 0 { 400.0 } else { 0.0 });
    UserCommand {
        view_angles: [pitch, yaw + turn * (frame - began) as f32, 0.0],
        movement,
        buttons,
        impulse: 0,
        msec: FRAME_MSEC,
    }
}

#[derive(Default)]
pub struct Recorder {
    /// The player, and the file to write.
    job: Option<(Client, String)>,
    /// Until it is in the game.
    frames_to_join: usize,
    frame: usize,
    text: String,
}

impl Recorder {
    fn play(&mut self, engine: &mut Engine, client: Client, path: &str) {
        if let Some(left) = self.frames_to_join.checked_sub(1) {
            self.frames_to_join = left;
            if left % 100 == 99 {
                engine.client_command(client, JOINING[JOINING.len() - 1 - left / 100]);
            }
            return engine.run_command(client, &command(&[], 0));
        }
        let (number, frame) = (self.frame / (SETTLING_FRAMES + FRAMES), self.frame % (SETTLING_FRAMES + FRAMES));
        let Some(&(name, [x, y], steps)) = TRAJECTORIES.get(number) else {
            std::fs::write(path, &self.text).expect("the recording can be written");
            self.job = None;
            return engine.print("recorded");
        };
        self.frame += 1;
        if frame == 0 {
            engine.place(client.entity(), [x, y, 40.0]);
        }
        let Some(frame) = frame.checked_sub(SETTLING_FRAMES) else {
            return engine.run_command(client, &command(&[], 0));
        };
        engine.run_command(client, &command(steps, frame));
        if let Some([x, y, z]) =
            engine.vars(client.entity()).map(|vars| vars.origin).filter(|_| (frame + 1) % FRAMES_A_SAMPLE == 0)
        {
            self.text += &format!("{name} {} {x:.2} {y:.2} {z:.2}\n", (frame + 1) * usize::from(FRAME_MSEC));
        }
    }
}

impl Plugin for Recorder {
    fn attach(engine: &mut Engine) -> Self {
        engine.add_command(c"record");
        Self::default()
    }

    fn handle(&mut self, engine: &mut Engine, event: Event) {
        match (event, self.job.clone()) {
            (Event::Command(words), None) => {
                self.job = engine.join("recorder", &[]).ok().zip(words.get(1).cloned());
                self.frames_to_join =
                    if words.get(2).is_some_and(|game| game == "cstrike") { JOINING.len() * 100 } else { 0 };
            }
            (Event::Frame, Some((client, path))) => self.play(engine, client, &path),
            _ => {}
        }
    }

    fn recover(&mut self, engine: &mut Engine, _: &str, panic: &Panic) {
        self.job = None;
        engine.print(&panic.to_string());
    }
}
