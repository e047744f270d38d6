//! Where a bot has pointed its view. A client keeps that for itself, as the server's copy has the last punch added to it.

use crate::physics::View;

#[derive(Default)]
pub(super) struct Mouse {
    /// The view of the last command, and what the server made of it.
    last: Option<[View; 2]>,
}

impl Mouse {
    /// Call after a command that the server did not overrule by turning the player.
    pub fn note(&mut self, commanded: View, on_the_server: View) {
        self.last = Some([commanded, on_the_server]);
    }

    /// The server's view counts only if it has turned the player since.
    pub fn view(&self, on_the_server: View) -> View {
        self.last.filter(|&[_, then]| then == on_the_server).map_or(on_the_server, |[commanded, _]| commanded)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_punch_does_not_move_the_hand_and_a_teleporter_does() {
        let (mut mouse, held) = (Mouse::default(), View { pitch: 2.0, yaw: 90.0 });
        let on_the_server = (0..10).fold(held, |on_the_server, _| {
            let commanded = mouse.view(on_the_server);
            let punched = View { pitch: commanded.pitch - 1.5, ..commanded };
            mouse.note(commanded, punched);
            punched
        });
        let turned = View { pitch: 0.0, yaw: 180.0 };
        assert_eq!([on_the_server, turned].map(|view| mouse.view(view)), [held, turned]);
    }
}
