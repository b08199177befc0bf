//! The window's colours, in a dark theme and a light one.

use egui::{Color32, Context, Shadow, Theme, ThemePreference, Ui};

use crate::session::settings;

/// Marks the statement or the instruction that runs next, under black text.
pub const HIGHLIGHT: Color32 = Color32::from_rgb(0xFF, 0xC8, 0x50);

pub fn set_style(context: &Context) {
    context.options_mut(|options| options.zoom_with_keyboard = false);
    for (theme, [text, button_text, weak_text]) in [
        (Theme::Dark, [210, 230, 150]),
        (Theme::Light, [40, 20, 100]),
    ] {
        context.style_mut_of(theme, |style| {
            style.animation_time = 0.0;
            style.interaction.selectable_labels = false;
            style.spacing.scroll = egui::style::ScrollStyle::solid();
            let visuals = &mut style.visuals;
            visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(text);
            visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(button_text);
            visuals.weak_text_color = Some(Color32::from_gray(weak_text));
            (visuals.window_shadow, visuals.popup_shadow) = (Shadow::NONE, Shadow::NONE);
        });
    }
}

/// A desktop that does not tell its theme gets the dark one.
pub fn follow(context: &Context, theme: settings::Theme) {
    context.set_theme(match theme {
        settings::Theme::System => ThemePreference::System,
        settings::Theme::Dark => ThemePreference::Dark,
        settings::Theme::Light => ThemePreference::Light,
    });
}

/// The colour for the current theme.
pub fn either(ui: &Ui, dark: Color32, light: Color32) -> Color32 {
    if ui.visuals().dark_mode { dark } else { light }
}

/// For text that should catch the eye.
pub fn accent(ui: &Ui) -> Color32 {
    either(ui, HIGHLIGHT, Color32::from_rgb(0x90, 0x50, 0x00))
}

pub fn error(ui: &Ui) -> Color32 {
    either(
        ui,
        Color32::from_rgb(0xFF, 0x90, 0x88),
        Color32::from_rgb(0xB0, 0x10, 0x10),
    )
}
