//! The `ScreenFade` message, with which a game or a plugin covers a player's view.

/// Bits of the message's flags.
const FADES_OUT: i32 = 1;
const MODULATES: i32 = 2;
const STAYS: i32 = 4;
/// The message counts time in these parts of a second.
const UNITS_A_SECOND: f64 = 4096.0;
/// Nothing is made out through a cover that hides more than this share of the picture.
const BLINDING_COVER: f64 = 0.8;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Fade {
    began: f64,
    fade_seconds: f64,
    hold_seconds: f64,
    flags: i32,
    /// The share of the picture that is hidden at its strongest.
    cover: f64,
}

impl Fade {
    /// From the message's seven fields: duration, hold, flags, red, green, blue and alpha.
    pub fn new([duration, hold, flags, red, green, blue, alpha]: [i32; 7], now: f64) -> Self {
        let (seconds, share) = (|units| f64::from(units as u16) / UNITS_A_SECOND, |byte| f64::from(byte as u8) / 255.0);
        // A tint, as of night vision, lets its brightest colour through.
        let let_through = if flags & MODULATES != 0 { share(red).max(share(green)).max(share(blue)) } else { 0.0 };
        let cover = share(alpha) * (1.0 - let_through);
        Self { began: now, fade_seconds: seconds(duration), hold_seconds: seconds(hold), flags, cover }
    }

    pub fn blinds(&self, now: f64) -> bool {
        let (age, ramp) = (now - self.began, self.fade_seconds.max(1e-3));
        let strength = match (self.flags & FADES_OUT != 0, self.flags & STAYS != 0) {
            (true, stays) if stays || age < self.fade_seconds + self.hold_seconds => age / ramp,
            (true, _) => 0.0,
            (false, true) => 1.0,
            (false, false) => (self.hold_seconds + self.fade_seconds - age) / ramp,
        };
        strength.min(1.0) * self.cover > BLINDING_COVER
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fade_blinds_while_it_hides_most_of_the_picture() {
        let blinds = |flags, [red, green, blue, alpha]: [i32; 4]| {
            let fade = Fade::new([2 * 4096, 4096, flags, red, green, blue, alpha], 10.0);
            [10.1, 11.3, 12.5, 60.0].map(|now| fade.blinds(now))
        };
        assert_eq!(blinds(0, [255; 4]), [true, true, false, false], "a flash");
        assert_eq!(blinds(FADES_OUT, [0, 0, 0, 255]), [false, false, true, false]);
        assert_eq!(blinds(FADES_OUT | STAYS, [0, 0, 0, 255]), [false, false, true, true]);
        assert_eq!(blinds(0, [255, 0, 0, 128]), [false; 4], "a red haze");
        assert_eq!(blinds(MODULATES | STAYS, [0, 255, 0, 255]), [false; 4], "night vision");
    }
}
