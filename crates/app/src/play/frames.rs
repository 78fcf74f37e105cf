//! The frame loop.

use super::captures::Captures;
use super::link::PlayerEnd;
use crate::{exits, output};
use anyhow::Result;
use nullwell_scene::Renderer;
use nullwell_session::Notification;
use nullwell_ui::Player;
use std::time::{Duration, Instant};

/// The minimum time between frames, for renderers that do not wait for the display.
const MIN_FRAME_TIME: Duration = Duration::from_millis(8);
/// How often input is polled while no frame is needed.
const IDLE_POLL: Duration = Duration::from_millis(20);
/// While steps are filmed again, the window waits this many times as long as its last frame took. That leaves most of
/// the processor to the recorder where the window is drawn in software.
const RETAKE_REST: u32 = 5;

/// Shows frames until the player leaves. With `echoes`, messages go to standard error as well as to the screen.
pub(super) fn show(
    renderer: &mut dyn Renderer,
    player: &mut Player,
    link: &PlayerEnd,
    echoes: bool,
) -> Result<()> {
    let mut captures = Captures::default();
    let shown = until_left(renderer, player, link, &mut captures, echoes);
    // A recording is finished even if the renderer has failed.
    captures.finish().filter(|_| echoes).inspect(|news| output::say(news.text()));
    shown
}

fn until_left(
    renderer: &mut dyn Renderer,
    player: &mut Player,
    link: &PlayerEnd,
    captures: &mut Captures,
    echoes: bool,
) -> Result<()> {
    #[cfg(feature = "window")]
    let mut panels = nullwell_ui::Panels::default();
    let mut exit_guard = None;
    let mut rest_ends = Instant::now();
    loop {
        let input = renderer.input()?;
        let now = Instant::now();
        if let Some(status) = link.take_status() {
            player.set_status(status);
        }
        for message in link.take_messages().chain(captures.take_messages(&mut player.filming)) {
            if echoes && !matches!(message, Notification::Reply(_)) {
                output::say(message.text());
            }
            player.show_message(message);
        }
        let is_leaving = input.closed || link.has_ended() || exits::is_requested();
        if !is_leaving && !player.wants_frame(&input, now) {
            std::thread::sleep(IDLE_POLL);
            continue;
        }
        if !is_leaving && now < rest_ends && player.advance_retake_undrawn(&input, now) {
            player.take_requests().into_iter().for_each(|request| link.ask(request));
            captures.answer(player, Vec::new());
            std::thread::sleep(MIN_FRAME_TIME);
            continue;
        }
        let mut scenes = player.frame(&input, now);
        #[cfg(feature = "window")]
        let has_panels = renderer.panels(&mut |context| panels.show(context, player, &scenes[0]));
        #[cfg(not(feature = "window"))]
        let has_panels = false;
        if !has_panels {
            player.add_status_readouts(&mut scenes[0]);
        }
        player.take_requests().into_iter().for_each(|request| link.ask(request));
        if is_leaving || player.quit {
            return Ok(());
        }

        renderer.set_cursor(player.cursor());
        match &scenes[..] {
            [first, second] => renderer.show_both([first, second])?,
            _ => renderer.show(&scenes[0])?,
        }
        exit_guard.get_or_insert_with(exits::ExitGuard::new);
        captures.answer(player, scenes);
        rest_ends = Instant::now() + RETAKE_REST * now.elapsed();
        std::thread::sleep(MIN_FRAME_TIME.saturating_sub(now.elapsed()));
    }
}
