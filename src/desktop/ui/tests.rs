//! The interface laid out with no window, to see where its text lands.

use std::sync::Arc;

use egui::epaint::ClippedShape;
use egui::{Context, Pos2, RawInput, Rect, Shape, Vec2};

use super::*;
use crate::firmware::rom;
use crate::formats::disk::builder;
use crate::host::{self, System};
use crate::machine::disk::Dos;
use crate::message::Remedy;
use crate::operator::Operator;
use crate::outputs::Outputs;
use crate::session::{Environment, FrontEnd, LaunchOptions};
use crate::storage::MemoryStorage;

/// Its arrays, its string and its line are all too long for a pane.
const WIDE: &str = "10 DIM a(60): DIM b$(9,90): LET c$=b$(1): FOR i=1 TO 60: LET a(i)=i/7: NEXT i\n\
    20 LET aVeryLongNameThatGoesOnAndOnAndOnAndOnAndOnAndOnAndOnAndOnAndOn=1: LPRINT c$\n";

/// A session in which `WIDE` has run to its end.
fn wide_session() -> Session {
    let (storage, name) = (MemoryStorage::default(), format!("{}.bas", "w".repeat(90)));
    storage.put(&name, WIDE);
    let environment = Environment {
        front_end: FrontEnd::Window,
        is_mac: false,
        storage: Arc::new(storage),
        platform: Box::new(System { pico_address: None }),
    };
    let outputs = Outputs::new(environment.storage.clone());
    let options = LaunchOptions {
        file: Some(name.into()),
        ..LaunchOptions::default()
    };
    let mut session = Session::new(
        environment,
        Operator::new(rom::built_in()),
        outputs,
        options,
    );
    let has_printed = |session: &Session| {
        let printout = session.operator().printout();
        printout.is_some_and(|paper| !paper.rows().is_empty())
    };
    while !has_printed(&session) {
        assert!(session.operator().seconds_run() < 60.0);
        session.advance(session.wake_at().max(host::now()));
    }
    session
}

/// Each text that is drawn, with its place and the rectangle that it is clipped to.
fn texts(size: [f32; 2], mut lay_out: impl FnMut(&mut Ui)) -> Vec<(String, Rect, Rect)> {
    let context = Context::default();
    set_style(&context);
    let input = RawInput {
        screen_rect: Some(Rect::from_min_size(Pos2::ZERO, size.into())),
        ..RawInput::default()
    };
    // egui settles the sizes of some things over the first frames.
    let [.., last] = [(); 4].map(|()| context.run_ui(input.clone(), &mut lay_out));
    let text = |clipped: ClippedShape| match clipped.shape {
        Shape::Text(text) if !text.galley.is_empty() => {
            let place = text.galley.rect.translate(text.pos.to_vec2());
            Some((text.galley.text().to_string(), place, clipped.clip_rect))
        }
        _ => None,
    };
    last.shapes.into_iter().filter_map(text).collect()
}

#[test]
fn no_text_of_any_pane_is_cut_off_at_the_side() {
    let mut session = wide_session();
    session.apply(Command::KEYBOARD_PANE);
    for pane in PANES {
        session.apply(Command::Pane(pane));
        for size in [[320.0 + side_width(pane), 544.0], [1900.0, 1000.0]] {
            let mut interface = Interface::default();
            let texts = texts(size, |ui| {
                interface.show(ui, &session, None, &mut Vec::new())
            });
            let (_, first_tab, _) = texts.iter().find(|text| text.0 == "Media").unwrap();
            let indent = first_tab.left() - (size[0] - side_width(pane));
            assert!((0.0..20.0).contains(&indent), "{indent}");
            for (text, place, clip) in &texts {
                let room = clip.x_range().expand(1.0);
                assert!(
                    room.contains(place.left()) && room.contains(place.right()),
                    "{text}"
                );
            }
        }
    }
}

/// All the text in a window of the usual size.
fn all_text(interface: &mut Interface, session: &Session) -> Vec<String> {
    let texts = texts([928.0, 528.0], |ui| {
        interface.show(ui, session, None, &mut Vec::new())
    });
    texts.into_iter().map(|text| text.0).collect()
}

#[test]
fn a_disk_has_none_of_a_tapes_buttons() {
    let mut session = wide_session();
    session.apply(Command::Pane(SidePane::Tape));
    let has = |session: &Session, start: &str| {
        all_text(&mut Interface::default(), session)
            .iter()
            .any(|text| text.starts_with(start))
    };
    assert!(has(&session, "Tape: www") && has(&session, "Rewind"));

    session.open_bytes("blank.img", builder::image(Dos::Larken, &[]));
    while session.operator().machine().drive().is_none() || session.operator().is_loading() {
        session.advance(session.wake_at().max(host::now()));
    }
    assert!(has(&session, "Disk: blank.img") && !has(&session, "Rewind") && !has(&session, "0:00"));
}

#[test]
fn one_message_shows_at_a_time_and_a_problem_that_has_given_way_leaves_a_sign() {
    let (mut session, mut interface) = (wide_session(), Interface::default());
    session.apply(Command::Show(Message::error("/home/me/a.tap: it is empty")));
    session.apply(Command::Show(Message::news("all is well")));
    let [problem, news, sign] = ["a.tap: it is empty.", "All is well.", "⚠"].map(String::from);
    let shown = all_text(&mut interface, &session);
    assert!(shown.contains(&news) && shown.contains(&sign) && !shown.contains(&problem));
    interface.notices.show_problem();
    let shown = all_text(&mut interface, &session);
    assert!(shown.contains(&problem) && !shown.contains(&news));
}

#[test]
fn content_that_is_too_wide_does_not_move_its_pane() {
    let mut left_over = Rect::NOTHING;
    texts([1000.0, 500.0], |ui| {
        show_panel(ui, Panel::right("side"), 400.0, |ui| {
            ui.allocate_space([900.0, 9.0].into())
        });
        left_over = ui.available_rect_before_wrap();
    });
    assert_eq!(left_over.width(), 600.0);
}

#[test]
fn the_help_shows_every_shortcut() {
    let session = wide_session();
    let texts = texts([1280.0, 900.0], |ui| _ = help::show(ui, &session));
    let shown: Vec<&str> = texts
        .iter()
        .flat_map(|text| text.0.split([' ', ',']))
        .collect();
    let terms = Terms::of(&session);
    for key in terms.rows().flat_map(|row| terms.shortcuts(row)) {
        assert!(shown.contains(&key.as_str()), "{key}");
    }
}

#[test]
fn a_remedy_is_worded_as_a_key_that_works_or_else_as_a_place_in_the_menus() {
    let mut session = wide_session();
    let with = |remedy| Message::news("it is so").with_remedy(remedy);
    assert_eq!(
        wording::sentence(&session, &with(Remedy::OriginalRom)),
        "It is so. To run it on the original ROM, choose Machine > ROM > A ROM image."
    );
    assert!(wording::sentence(&session, &with(Remedy::Rewind)).ends_with("hold F7."));
    assert!(wording::sentence(&session, &with(Remedy::Undo)).ends_with("press Ctrl+Z."));
    session.apply(Command::AUTHENTIC_KEYS);
    assert!(
        wording::sentence(&session, &with(Remedy::Undo))
            .ends_with("choose Game > Undo the load or save.")
    );

    let saved = Message::news("saved to").with_file(session.storage().default_tape());
    assert_eq!(wording::sentence(&session, &saved), "Saved to My files.");
}

#[test]
fn the_picture_keeps_its_shape_in_any_window() {
    let room = |width, height| Rect::from_min_size(Pos2::ZERO, Vec2::new(width, height));
    let borderless = Vec2::new(512.0, 384.0);
    for (room, image, whole_pixels, size) in [
        (room(1920.0, 1080.0), PICTURE_SIZE, false, [1440.0, 1080.0]),
        (room(1920.0, 1080.0), PICTURE_SIZE, true, [1280.0, 960.0]),
        (room(1920.0, 1200.0), borderless, true, [1536.0, 1152.0]),
        (room(320.0, 900.0), PICTURE_SIZE, false, [320.0, 240.0]),
        (room(0.0, 0.0), PICTURE_SIZE, true, [0.0, 0.0]),
    ] {
        assert_eq!(
            fit(room, image, whole_pixels),
            Rect::from_center_size(room.center(), size.into())
        );
    }
}
