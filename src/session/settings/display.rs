//! The settings of how the picture is shown. None of them changes a screenshot or a GIF.

use serde::{Deserialize, Serialize};

/// How the picture is enlarged. All but `Sharp` need a GPU.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Look {
    #[default]
    Sharp,
    Scanlines,
    Television,
}

/// How much of the border is shown.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Border {
    #[default]
    Full,
    Narrow,
    None,
}

/// The phosphor of a monochrome monitor.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Monochrome {
    #[default]
    Off,
    White,
    Green,
    Amber,
}

/// What a window reports of itself as it closes. With `None`, that setting stays as it is.
#[derive(Clone, Copy, PartialEq)]
pub struct WindowPlace {
    pub position: Option<[i32; 2]>,
    pub size: Option<[u16; 2]>,
    pub is_maximised: bool,
}

/// The colours of the window's menus, panes and dialogs.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    #[default]
    System,
    Dark,
    Light,
}
