//! Parses HTML for the core, as a browser does for the page.

use std::convert::Infallible;

use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};
use html5gum::{Span, Tokenizer};

use crate::basic::web_page::Markup;

pub fn parse(html: &str, take: &mut dyn FnMut(Markup)) {
    let mut emitter = CallbackEmitter::new(|event: CallbackEvent, _: Span<()>| {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                take(Markup::Start(&String::from_utf8_lossy(name)))
            }
            CallbackEvent::EndTag { name } => take(Markup::End(&String::from_utf8_lossy(name))),
            CallbackEvent::String { value } => take(Markup::Text(&String::from_utf8_lossy(value))),
            _ => {}
        }
        None::<Infallible>
    });
    emitter.naively_switch_states(true);
    let Ok(()) = Tokenizer::new_with_emitter(html, emitter).finish();
}
