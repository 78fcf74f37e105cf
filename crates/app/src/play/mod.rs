//! `nullwell play`: frames on this thread, and the session on another.

mod captures;
mod frames;
mod link;
mod recorder;
mod rescue;

use crate::exits::{self, Hold};
use crate::gallery::Collection;
use crate::output::Outputs;
use crate::run::Run;
use crate::start::{self, Start};
use crate::tuning::Modding;
use crate::{App, bundled, headless, output};
use anyhow::{Context, Result};
use link::PlayerEnd;
use nullwell_scene::{Camera, View};
use nullwell_session::{Autosaves, Launcher, Notification, Options, Pacing, Session};
use nullwell_ui::Player;
use rescue::Rescue;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Instant;

#[derive(clap::Args, Default)]
pub(crate) struct Play {
    #[command(flatten)]
    start: Start,

    /// The renderer: kiss3d or terminal [default: the first that can open]
    #[arg(long, value_name = "NAME")]
    renderer: Option<String>,

    /// On the torus, or laid flat [default: the scenario's or the save's]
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

        let (launched, launch) = mpsc::channel();
        // The session has its own pool, so that drawing never queues behind a step.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build()?;
        let options = &self;
        let rescue = &Rescue::default();
        let was_shown = std::thread::scope(|scope| {
            let session = scope.spawn(move || {
                pool.install(move || {
                    let mut session = options.launch(app)?;
                    let _hold = Hold::new()?;
                    let (session_end, player_end) = link::between_threads(&mut session);
                    _ = launched.send(player_end);
                    session_end.serve(&mut session, rescue)
                })
            });
            let shown = launch.recv().map_or(Ok(true), |link| {
                let rescuer = scope.spawn(|| rescue.stand_by());
                let shown = options.show(app, &link);
                drop(link);
                rescue.note_leaving();
                // A session that has panicked is not stuck, and its panic is reported below.
                let rescued = rescuer.join().ok().flatten().filter(|_| !session.is_finished());
                rescued.map_or(shown, |saved| leave_in_mid_step(saved))
            });
            let ended = session.join().ok().context("the universe stopped with a fault")?;
            ended.and(shown)
        })?;
        if was_shown {
            Ok(())
        } else {
            headless::in_pool(|| Run::in_place_of_play(app, self.start, self.save))
        }
    }

    fn launch(&self, app: &App) -> Result<Session> {
        let mut outputs = Outputs::claim(&self.save)?;
        let mut launched = self.start.launch(app, Modding::Live)?;
        self.start.check_outputs(&launched, &outputs, self.save.as_deref())?;
        let camera = launched.family.camera();
        launched.family.set_camera(Camera { view: self.view.unwrap_or(camera.view), ..camera });
        let autosaves = bundled::user_folder("autosaves");
        if autosaves.is_none() && !self.no_autosave {
            launched.notices.push("There is no folder for autosaves, so none are written.".into());
        }
        let options = Options {
            pacing: Pacing::Played,
            watcher: None,
            launcher: Some(launcher(app.clone())),
            shelf: bundled::mods(),
            save: self.save.as_ref().map(|name| outputs.take(name)),
            autosaves: autosaves
                .map(|folder| Autosaves { folder, every: (!self.no_autosave).then_some(Autosaves::EVERY) }),
        };
        launched.notices.iter().for_each(crate::output::say);
        Ok(Session::launched(self.start.for_playing(app, launched)?, options))
    }

    /// Shows the session until the player leaves. Returns false if no renderer could open.
    fn show(&self, app: &App, link: &PlayerEnd) -> Result<bool> {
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
                    let status = link.take_status().expect("there is a status from the start");
                    let mut player = Player::new(status, Instant::now());
                    player.shelf = bundled::mods();
                    player.gallery = Some(Box::new(Collection::new(app.clone())));
                    player.filming.formats = recorder::formats();
                    let note =
                        refusal.map(|refusal| format!("{refusal}, so the life is shown in the terminal"));
                    note.iter().for_each(|note| player.show_message(Notification::News(note.clone())));
                    let shown = frames::show(&mut *renderer, &mut player, link, name != "terminal");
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

fn launcher(app: App) -> Launcher {
    Box::new(move |opening| {
        let mut start = Start::from(opening);
        start::watch_tuning_by_default(&mut start);
        let launch = start.launch(&app, Modding::Live).and_then(|launched| start.for_playing(&app, launched));
        launch.map_err(|error| nullwell_core::Error(format!("{error:#}")))
    })
}

/// Exits the process without joining the session's thread, which is stuck in a step.
fn leave_in_mid_step(saved: nullwell_core::Result<u64>) -> ! {
    match &saved {
        Ok(step) => {
            output::say(format_args!("the step did not end, so the life was left as it stood at step {step}"))
        }
        Err(error) => output::say(format_args!("error: {error}")),
    }
    exits::pass_signal_on();
    std::process::exit(saved.is_err().into())
}
