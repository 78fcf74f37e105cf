use super::theme;
use crate::Player;
use nullwell_model::controls::KeyClaim;
use nullwell_scene::egui::Ui;

const NAME_WIDTH: f32 = 115.0;

pub(super) fn show(ui: &mut Ui, player: &Player) {
    let claims = player.status.snapshot.declared::<KeyClaim>();
    if !claims.is_empty() || !player.tools.is_empty() {
        theme::heading(ui, "The mods' keys and tools");
        theme::table(ui, NAME_WIDTH, claims.iter().map(|claim| (&*claim.key, &*claim.help)));
        theme::table(ui, NAME_WIDTH, player.tools.iter().map(|tool| (&*tool.name, &*tool.help)));
        ui.separator();
    }
    theme::heading(ui, "Asking what if");
    ui.label(
        "Pick a question in the Gallery. A blue button, there or under Tune and Mods, forks the present and changes one \
         thing. The plots measure the difference, and \"Film it\" records both futures.",
    );
    ui.separator();
    theme::heading(ui, "What you see");
    let legend = [
        ("Yellow marks", "Paint: where pulses set out from"),
        ("Lines", "The web, where pulses met; cut into strings"),
        ("Violet dots", "Proto Wells, where gas will gather"),
        ("Haze, specks", "Gas and stars"),
        ("Orange rings", "Wells: black holes. Jets mean a quasar"),
        ("Cyan waves", "Ripples, from wells that merge"),
        ("Gold hoop", "Well #1, the heaviest; dim on the far side"),
        ("Tempo", "The number of steps so far"),
        ("Void", "Cells that wells have cut from the web, and the strings that this has left"),
        ("Sites, law", "Places still waiting for a well; and how many wells theory expects"),
        (
            "Universes",
            "After a dive, on the left: every universe that you have opened. Click one to go there",
        ),
        ("Timeline", "Violet ticks are novas, cyan mergers, gold Ascendants and green your edits"),
    ];
    theme::table(ui, NAME_WIDTH, legend);
    ui.separator();
    theme::heading(ui, "Keys");
    theme::table(ui, NAME_WIDTH, crate::KEYS.iter().copied());
}
