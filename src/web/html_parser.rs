//! The browser's parser of HTML. What it builds runs no script and fetches nothing.

use wasm_bindgen::prelude::*;

use crate::basic::web_page::Markup;

const TEXT_NODE: u16 = 3;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = DOMParser)]
    type DomParser;
    #[wasm_bindgen(constructor, js_class = DOMParser)]
    fn new() -> DomParser;
    #[wasm_bindgen(catch, method, js_name = parseFromString)]
    fn parse(this: &DomParser, text: &str, kind: &str) -> Result<Node, JsValue>;

    type Node;
    #[wasm_bindgen(method, getter, js_name = nodeType)]
    fn kind(this: &Node) -> u16;
    #[wasm_bindgen(method, getter, js_name = localName)]
    fn name(this: &Node) -> Option<String>;
    #[wasm_bindgen(method, getter, js_name = nodeValue)]
    fn text(this: &Node) -> String;
    #[wasm_bindgen(method, getter, js_name = firstChild)]
    fn first_child(this: &Node) -> Option<Node>;
    #[wasm_bindgen(method, getter, js_name = nextSibling)]
    fn next_sibling(this: &Node) -> Option<Node>;
}

/// Browsers nest elements at most 512 deep, which bounds the recursion.
fn visit_children(parent: &Node, take: &mut dyn FnMut(Markup)) {
    for node in std::iter::successors(parent.first_child(), Node::next_sibling) {
        if node.kind() == TEXT_NODE {
            take(Markup::Text(&node.text()));
        } else if let Some(name) = node.name() {
            take(Markup::Start(&name));
            visit_children(&node, take);
            take(Markup::End(&name));
        }
    }
}

/// A page whose policy forbids parsing gives no text, and so is reported as having no BASIC.
pub fn parse(html: &str, take: &mut dyn FnMut(Markup)) {
    if let Ok(document) = DomParser::new().parse(html, "text/html") {
        visit_children(&document, take);
    }
}
