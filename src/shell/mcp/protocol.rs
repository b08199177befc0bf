//! The protocol's messages, which are JSON-RPC 2.0 with one message on each line.

use serde_json::{Value, json};

use super::tools::{self, ToolCall};

/// The revisions that begin with `initialize`, the newest first. A later client falls back on these.
const VERSIONS: [&str; 4] = ["2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05"];

const PARSE_ERROR: i32 = -32700;
pub const INVALID_REQUEST: i32 = -32600;
const METHOD_NOT_FOUND: i32 = -32601;
const INVALID_PARAMS: i32 = -32602;

/// What a line from the client asks of the server.
pub enum Request {
    Nothing,
    /// The answer needs no machine.
    Answer(Value),
    /// These two have the id of the call.
    Call(Value, ToolCall),
    Cancel(Value),
}

pub fn success(id: &Value, result: Value) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "result": result})
}

pub fn failure(id: &Value, code: i32, message: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})
}

pub fn read(line: &[u8]) -> Request {
    let refuse = |id: &Value, code: i32, message: &str| Request::Answer(failure(id, code, message));
    let line = line
        .strip_prefix("\u{FEFF}".as_bytes())
        .unwrap_or(line)
        .trim_ascii();
    let message: Value = match serde_json::from_slice(line) {
        Ok(message) => message,
        Err(_) if line.is_empty() => return Request::Nothing,
        Err(error) => {
            return refuse(
                &Value::Null,
                PARSE_ERROR,
                &format!("this is not JSON: {error}"),
            );
        }
    };
    let parameters = &message["params"];
    let (id, method) = match (message.get("id"), message["method"].as_str()) {
        (Some(id @ (Value::String(_) | Value::Number(_))), Some(method)) => (id, method),
        (None, Some("notifications/cancelled")) => {
            return Request::Cancel(parameters["requestId"].clone());
        }
        (None, Some(_)) => return Request::Nothing,
        // A response gets no answer, even though the server has asked nothing.
        (_, None) if message.get("result").or(message.get("error")).is_some() => {
            return Request::Nothing;
        }
        (id, _) => {
            let id = id
                .filter(|id| id.is_string() || id.is_number())
                .unwrap_or(&Value::Null);
            return refuse(
                id,
                INVALID_REQUEST,
                "a request is one object, with a method and an id that is a string or a number",
            );
        }
    };
    let result = match method {
        "initialize" => introduction(parameters["protocolVersion"].as_str()),
        "ping" => json!({}),
        "tools/list" => json!({"tools": tools::descriptions()}),
        "tools/call" => {
            return match ToolCall::of(parameters) {
                Some(call) => Request::Call(id.clone(), call),
                None => refuse(
                    id,
                    INVALID_PARAMS,
                    "there is no tool of that name; tools/list gives them",
                ),
            };
        }
        _ => return refuse(id, METHOD_NOT_FOUND, "the server has no such method"),
    };
    Request::Answer(success(id, result))
}

fn introduction(wanted_version: Option<&str>) -> Value {
    let version = VERSIONS
        .into_iter()
        .find(|&version| Some(version) == wanted_version);
    json!({
        "protocolVersion": version.unwrap_or(VERSIONS[0]),
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "ts2068", "version": env!("CARGO_PKG_VERSION")},
        "instructions": tools::INSTRUCTIONS,
    })
}
