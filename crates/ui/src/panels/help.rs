use super::theme;
use nullwell_scene::egui::Ui;

pub(super) fn show(ui: &mut Ui) {
    theme::heading(ui, "What you see");
    let sights = [
        ("Lines", "The web, where pulses met; cut into strings"),
        ("Violet dots", "Proto Wells, where gas will gather"),
        ("Haze, specks", "Gas and stars"),
        ("Orange rings", "Wells: black holes. Jets mean a quasar"),
        ("Cyan waves", "Ripples, from wells that merge"),
    ];
    theme::table(ui, 115.0, sights);
    ui.separator();
    theme::heading(ui, "Keys");
    theme::table(ui, 115.0, crate::KEYS.iter().copied());
}
