//! The widget for a setting's value, chosen by its declaration.

use nullwell_core::settings::{Declaration, Kind};
use nullwell_core::{Color, Value};
use nullwell_scene::egui::{DragValue, Slider, SliderClamping, TextEdit, Ui};

/// Shows a setting's value, and returns the new value if the player has changed it.
pub(super) fn edit(ui: &mut Ui, declaration: &Declaration, value: &Value) -> Option<Value> {
    let mut edited = value.clone();
    match (&declaration.kind, declaration.slider.or(declaration.range)) {
        (Kind::Number | Kind::Integer, Some((min, max))) => {
            let mut number = value.as_f64()?;
            let is_wide =
                max > 200.0 * declaration.default.as_f64()?.abs().max(min) && min >= 0.0 && max > 100.0;
            let slider = Slider::new(&mut number, min..=max)
                .clamping(SliderClamping::Never)
                .logarithmic(is_wide)
                .smallest_positive(max * 1e-9);
            let slider = if declaration.kind == Kind::Integer {
                slider.integer()
            } else {
                slider.custom_formatter(|number, _| short(number))
            };
            let changed = ui.add(slider.update_while_editing(false)).changed();
            let (min, max) = declaration.range.unwrap_or((min, max));
            // An untouched field returns the rounded text that it showed, which is not an edit.
            if changed && Some(number) != short(value.as_f64()?).parse().ok() {
                edited = declaration.check(&number.clamp(min, max).into()).ok()?;
            }
        }
        (Kind::Choice(words), _) => {
            words.iter().for_each(|word| _ = ui.selectable_value(&mut edited, word.as_str().into(), word))
        }
        _ => edit_any(ui, &mut edited),
    }
    (edited != *value).then_some(edited)
}

/// A number to at most five significant figures.
pub(super) fn short(number: f64) -> String {
    format!("{number:.4e}").parse::<f64>().map_or_else(|_| number.to_string(), |rounded| rounded.to_string())
}

fn edit_any(ui: &mut Ui, value: &mut Value) {
    match value {
        Value::Bool(on) => _ = ui.checkbox(on, ""),
        Value::String(text) => match Color::try_from(text.clone()) {
            Ok(Color(mut rgb)) => {
                if ui.color_edit_button_srgb(&mut rgb).changed() {
                    *text = Color(rgb).into();
                }
            }
            Err(_) => {
                // Typing goes to a draft, since the setting changes a frame or two late.
                let id = ui.next_auto_id();
                let mut draft = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| text.clone());
                let field = ui.add(TextEdit::singleline(&mut draft).desired_width(90.0));
                if field.has_focus() {
                    ui.data_mut(|data| data.insert_temp(id, draft));
                } else if field.lost_focus() {
                    *text = draft;
                }
            }
        },
        Value::Number(_) => {
            let mut number = value.as_f64().unwrap_or_default();
            if ui.add(DragValue::new(&mut number).update_while_editing(false)).changed() {
                *value = number.into();
            }
        }
        Value::Array(rows) => {
            _ = ui.vertical(|ui| rows.iter_mut().for_each(|row| _ = ui.horizontal(|ui| edit_any(ui, row))))
        }
        Value::Object(fields) => {
            for (name, field) in fields {
                ui.scope(|ui| edit_any(ui, field)).response.on_hover_text(name);
            }
        }
        Value::Null => {}
    }
}
