//! Buttons that fork the present and change one thing.

use super::theme::{CYAN, dim};
use nullwell_core::settings::{Kind, Setting};
use nullwell_core::{Configure, Value};
use nullwell_scene::egui::{Button, RichText, Sense, Ui};
use nullwell_session::{Future, Request};

/// The request for a change, if its button is clicked.
pub(super) fn button(ui: &mut Ui, text: &str, change: impl FnOnce() -> Request) -> Option<Request> {
    is_clicked(ui, text).then(|| Request::WhatIf(Box::new(change())))
}

fn is_clicked(ui: &mut Ui, text: &str) -> bool {
    let button = Button::new(RichText::new(text).color(CYAN)).small().sense(Sense::CLICK);
    ui.add(button).on_hover_text("Run this beside the universe as it is").clicked()
}

/// A row of other values for a setting.
pub(super) fn row(ui: &mut Ui, setting: &Setting) -> Option<Request> {
    let others = other_values(setting);
    let mut request = None;
    ui.horizontal_wrapped(|ui| {
        ui.label(dim("What if").small());
        if others.is_empty() && is_clicked(ui, "I change it by hand") {
            request = Some(Request::Compare(Some(Future::Unchanged)));
        }
        for (text, value) in others {
            let change = || Request::Command(Configure::live(&setting.declaration.name, value).into());
            request = button(ui, &text, change).or(request.take());
        }
    });
    request
}

/// Alternative values for a setting, each with its button's text. Colours and tables have none.
fn other_values(Setting { declaration, value, .. }: &Setting) -> Vec<(String, Value)> {
    let whole = |number: f64| if declaration.kind == Kind::Integer { number.round() } else { number };
    let mut others: Vec<(String, Value)> = match (&declaration.kind, value.as_f64()) {
        (_, Some(0.0)) => {
            let middle = whole(declaration.slider.or(declaration.range).map_or(1.0, |(_, max)| max / 2.0));
            vec![(super::value::short(middle), middle.into())]
        }
        (_, Some(number)) => {
            let factors = [("zero", 0.0), ("half", 0.5), ("double", 2.0)];
            factors.map(|(word, factor)| (word.into(), whole(factor * number).into())).into()
        }
        (Kind::Switch, _) => vec![("on".into(), true.into()), ("off".into(), false.into())],
        (Kind::Choice(words), _) => words.iter().map(|word| (word.clone(), word.as_str().into())).collect(),
        _ => Vec::new(),
    };
    others.retain(|(_, other)| declaration.check(other).is_ok_and(|other| other != *value));
    others
}
