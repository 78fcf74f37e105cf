//! The colours of all that lies over the picture: panels, legends and titles.

#![expect(missing_docs, reason = "the names say it all")]

use nullwell_core::Color;

pub const PLATE: Color = Color::hex(0x090b16);
pub const TRACK: Color = Color::hex(0x272d45);
pub const BUTTON: Color = Color::hex(0x354d8c);
pub const TEXT: Color = Color::hex(0xdde3f0);
pub const DIM: Color = Color::hex(0x929bb3);
pub const GOLD: Color = Color::hex(0xffd27a);
pub const CYAN: Color = Color::hex(0x7fdcf5);

/// The colours of two futures side by side.
pub const FUTURES: [Color; 2] = [GOLD, CYAN];
