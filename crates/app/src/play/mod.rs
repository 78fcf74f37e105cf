//! `nullwell play`: the frame loop. The universe runs beside it, in a [`Session`].

mod autosave;
mod captures;
mod session;

use crate::run::Run;
use crate::start::{self, Start};
use crate::{App, output};
use anyhow::{Context, Result};
use captures::Captures;
use nullwell_scene::{Camera, Renderer, View};
use nullwell_ui::{Message, Player, Request};
use session::{Session, Shared};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// No frame comes sooner, where the renderer does not wait for the display.
const SHORTEST_FRAME: Duration = Duration::from_millis(8);

#[derive(clap::Args, Default)]
pub(crate) struct Play {
    #[command(flatten)]
    start: Start,

    /// What shows it: kiss3d or terminal [default: the first that can]
    #[arg(long, value_name = "NAME")]
    renderer: Option<String>,

    /// On the torus, or laid flat [default: the scenario's]
    #[arg(long, value_name = "3d|2d")]
    view: Option<View>,

    /// Save this universe here when you press S, and when you leave it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Do not save every half minute and on leaving
    #[arg(long)]
    no_autosave: bool,
}

impl Play {
    pub fn execute(mut self, app: &App) -> Result<()> {
        let names = || app.renderers.iter().map(|(name, _)| name.as_str());
        if let Some(name) = self.renderer.as_deref().filter(|name| names().all(|known| known != *name)) {
            return Err(nullwell_core::unknown("renderer", name, names()).into());
        }
        start::watch_tuning_by_default(&mut self.start);

        let (shared, (requests, inbox), (launched, launch)) =
            (Shared::default(), mpsc::channel(), mpsc::channel());
        // A pool of its own, so that drawing never queues behind a step.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build()?;
        let (options, shared) = (&self, &shared);
        let was_shown = std::thread::scope(|scope| {
            let session = scope.spawn(move || {
                pool.install(move || {
                    let (mut session, camera) = Session::launch(app, options, shared)?;
                    session.publish();
                    _ = launched.send(camera);
                    session.run(&inbox)
                })
            });
            let shown = launch.recv().map_or(Ok(true), |camera| options.show(app, camera, shared, requests));
            let ended = session.join().ok().context("the universe stopped with a fault")?;
            ended.and(shown)
        })?;
        if was_shown {
            Ok(())
        } else {
            crate::cli::in_pool(|| Run::in_place_of_play(app, self.start, self.save))
        }
    }

    /// Shows the session until the player leaves, and says whether any renderer could.
    fn show(
        &self,
        app: &App,
        camera: Camera,
        shared: &Shared,
        requests: mpsc::Sender<Request>,
    ) -> Result<bool> {
        let chosen =
            app.renderers.iter().position(|(name, _)| Some(name) == self.renderer.as_ref()).unwrap_or(0);
        let fallbacks = app
            .renderers
            .iter()
            .enumerate()
            .filter(|(place, (name, _))| *place != chosen && name == "terminal");
        let mut refusal = None;
        for (name, open) in
            [&app.renderers[chosen]].into_iter().chain(fallbacks.map(|(_, renderer)| renderer))
        {
            match open() {
                Ok(mut renderer) => {
                    let camera = Camera { view: self.view.unwrap_or(camera.view), ..camera };
                    let mut player = Player::new(
                        shared.take_status().expect("a session publishes before it runs"),
                        camera,
                        Instant::now(),
                    );
                    let note =
                        refusal.map(|refusal| format!("{refusal}, so the life is shown in the terminal"));
                    note.iter().for_each(|note| player.hear(Message::News(note.clone())));
                    let shown = frames(&mut *renderer, &mut player, shared, &requests, name != "terminal");
                    drop(renderer);
                    note.inspect(|note| output::say(note));
                    return shown.map(|()| true);
                }
                Err(error) => refusal = refusal.or(Some(error)),
            }
        }
        refusal.inspect(|refusal| {
            output::say(format_args!("{refusal}, so the life runs unseen, as with `nullwell run`"))
        });
        Ok(false)
    }
}

/// With `echoes`, messages go to standard error as well as to the screen.
fn frames(
    renderer: &mut dyn Renderer,
    player: &mut Player,
    shared: &Shared,
    requests: &mpsc::Sender<Request>,
    echoes: bool,
) -> Result<()> {
    #[cfg(feature = "window")]
    let mut panels = nullwell_ui::Panels::default();
    let mut captures = Captures::default();
    loop {
        let (input, now) = (renderer.input()?, Instant::now());
        if let Some(status) = shared.take_status() {
            player.see(status);
        }
        for message in shared.take_messages().into_iter().chain(captures.take_messages()) {
            match &message {
                Message::News(text) | Message::Problem(text) | Message::Printed(text) if echoes => {
                    output::say(text)
                }
                _ => {}
            }
            player.hear(message);
        }
        let mut scenes = player.frame(&input, now);
        #[cfg(feature = "window")]
        let has_panels = renderer.panels(&mut |context| panels.show(context, player, &scenes[0]));
        #[cfg(not(feature = "window"))]
        let has_panels = false;
        if !has_panels {
            player.narrate(&mut scenes[0]);
        }
        let is_heard = player.take_requests().into_iter().all(|request| requests.send(request).is_ok());
        if input.closed || player.quit || !is_heard || shared.has_ended() {
            captures.finish().filter(|_| echoes).inspect(|news| output::say(news));
            return Ok(());
        }

        renderer.set_cursor(player.cursor());
        match &scenes[..] {
            [first, second] => renderer.show_both([first, second])?,
            _ => renderer.show(&scenes[0])?,
        }
        player.recording = captures.answer(player.take_captures(), renderer, scenes, player.snapshot());
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(now.elapsed()));
    }
}
