use crate::{Error, Result};
use serde::{Deserialize, Serialize};

/// An sRGB colour, which users write as `"#rrggbb"` or `"#rgb"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(with = "String")]
pub struct Color(pub [u8; 3]);

impl Color {
    /// From `0xrrggbb`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// Whether the colour is nearer to white than to black.
    pub fn is_light(self) -> bool {
        self.min_plus_max() > 255
    }

    /// The same hue with its lightness inverted. Flipping twice gives the original colour.
    pub fn flipped(self) -> Self {
        let min_plus_max = self.min_plus_max();
        Self(self.0.map(|channel| (u16::from(channel) + 255 - min_plus_max) as u8))
    }

    /// The sum of the smallest and largest channels.
    fn min_plus_max(self) -> u16 {
        let [red, green, blue] = self.0.map(u16::from);
        red.min(green).min(blue) + red.max(green).max(blue)
    }
}

impl TryFrom<String> for Color {
    type Error = Error;

    fn try_from(text: String) -> Result<Self> {
        let digits = text.strip_prefix('#').unwrap_or_default();
        match digits
            .chars()
            .map(|digit| Some(digit.to_digit(16)? as u8))
            .collect::<Option<Vec<_>>>()
            .as_deref()
        {
            Some(&[red, green, blue]) => Ok(Self([red, green, blue].map(|digit| 17 * digit))),
            Some(six @ [_, _, _, _, _, _]) => Ok(Self([0, 2, 4].map(|at| 16 * six[at] + six[at + 1]))),
            _ => Err(Error(format!("{text:?} is not a colour such as \"#ffb347\""))),
        }
    }
}

impl From<Color> for String {
    fn from(Color([red, green, blue]): Color) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}
