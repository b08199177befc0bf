//! `ts2068 mcp`, as a coding agent's client uses it.

use serde_json::{Value, json};

use crate::support::{BINARY, Conversation, Desk, Outcome, in_project, outside};

fn request(id: u32, method: &str, parameters: Value) -> String {
    json!({"jsonrpc": "2.0", "id": id, "method": method, "params": parameters}).to_string()
}

fn script(id: u32, commands: &str) -> String {
    request(
        id,
        "tools/call",
        json!({"name": "script", "arguments": {"commands": commands}}),
    )
}

/// A server that is started in the desk's folder `project`.
fn server(desk: &Desk, options: &[&str]) -> Conversation {
    desk.write("project/hello.bas", "10 PRINT \"hello\"\n");
    let mut command = desk.command(BINARY);
    let mut server = Conversation::start(
        command
            .arg("mcp")
            .args(options)
            .current_dir(desk.path("project")),
    );
    let answer = server.ask(request(
        0,
        "initialize",
        json!({"protocolVersion": "2024-11-05"}),
    ));
    assert_eq!(answer["result"]["protocolVersion"], "2024-11-05");
    server.send(r#"{"jsonrpc": "2.0", "method": "notifications/initialized"}"#);
    server
}

#[track_caller]
fn assert_result(answer: &Value, is_error: bool, words: &str) {
    let result = &answer["result"];
    assert!(
        result["isError"] == is_error && result["content"].to_string().contains(words),
        "{words}: {answer}"
    );
}

#[test]
fn it_connects_to_no_ts_pico_host() {
    let desk = Desk::new();
    let answer = server(&desk, &[]).ask(script(1, "tspico"));
    assert_result(&answer, true, "opens no network connection");
}

#[test]
fn a_listing_is_corrected_run_and_looked_at() {
    let desk = Desk::new();
    let mut server = server(&desk, &[]);
    let mut call = |name: &str, arguments: Value| {
        server.ask(request(
            1,
            "tools/call",
            json!({"name": name, "arguments": arguments}),
        ))
    };
    for (listing, is_error, words) in [
        (
            "10 PRINT \"open",
            true,
            "listing:1:10: this string has no closing quote",
        ),
        ("10 CLS\n20 PRINT 1+", true, "line 20 has a syntax error"),
        (
            "10 DIM a(2)\n20 PRINT a(3)",
            true,
            "3 Subscript wrong, 20:1",
        ),
        ("10 PRINT 6*7", false, "42"),
    ] {
        assert_result(
            &call("run_listing", json!({"listing": listing})),
            is_error,
            words,
        );
    }
    assert_result(
        &call("script", json!({"commands": "save-script a.script"})),
        true,
        "in no file",
    );
    assert_result(
        &call("run_listing", json!({"path": "hello.bas"})),
        false,
        "hello",
    );
    assert_result(&call("screen_text", json!({})), false, "0 OK, 10:1");
    assert_result(&call("screenshot", Value::Null), false, "image/png");
    assert_result(
        &call("script", json!({"commands": "where\r\nfly\r\nreset"})),
        true,
        r"10:1\nerror at frame 363: command 2 (fly)",
    );
    assert_result(
        &call("script", json!({"commands": 5})),
        true,
        "must be a string",
    );
    assert_result(
        &call(
            "script",
            json!({"commands": "expect \"hello\"\nsave-script a.script"}),
        ),
        false,
        "ok",
    );
    desk.ts2068(&["test", "project"]).succeeded();
}

#[test]
fn a_bad_message_gets_an_error_and_the_next_is_served() {
    let desk = Desk::new();
    let mut server = server(&desk, &[]);
    for (line, code) in [
        (b"{\"id\": 1, ".to_vec(), -32700),
        (b"\xFF\xFE".to_vec(), -32700),
        (b"[".repeat(100_000), -32700),
        (b" ".repeat(5 << 20), -32600),
        (b"[]".to_vec(), -32600),
        (br#"{"id": 1, "method": 2}"#.to_vec(), -32600),
        (request(1, "resources/list", json!({})).into(), -32601),
        (request(1, "tools/call", json!([1])).into(), -32602),
    ] {
        assert_eq!(server.ask(line)["error"]["code"], code);
    }
    server.send("");
    server.send(r#"{"jsonrpc": "2.0", "id": 7, "result": {}}"#);
    server.send(script(8, "frames"));
    assert!(matches!(&server.end()[..], [last] if last.contains("ok at frame 0")));
}

#[test]
fn a_call_can_be_cancelled_and_a_ping_is_answered_meanwhile() {
    let desk = Desk::new();
    let mut server = server(&desk, &["--time-limit", "1000"]);
    server.send(script(1, "wait 4000000000"));
    server.send(script(2, "poke 40000 7"));
    assert_eq!(server.ask(request(3, "ping", json!({})))["id"], 3);
    for id in [2, 1] {
        server.send(
            json!({"method": "notifications/cancelled", "params": {"requestId": id}}).to_string(),
        );
    }
    let answer = server.ask(script(4, "expect-memory 40000 0"));
    assert_eq!(answer["id"], 4);
    assert_result(&answer, false, "ok");
    assert_eq!(server.end(), [""; 0]);
}

#[test]
fn a_calls_time_and_output_are_bounded() {
    let desk = Desk::new();
    let mut server = server(&desk, &["--time-limit", "1"]);
    assert_result(
        &server.ask(script(1, "wait 4000000000")),
        true,
        "may take 1 s at most",
    );
    let answer = server.ask(script(2, "peek 0 65536"));
    assert_result(&answer, false, "the output is cut off");
    assert!(answer.to_string().len() < 51_000);
}

#[test]
fn no_file_outside_the_folder_is_read_or_written() {
    let desk = Desk::new();
    for (name, text) in [
        ("other.bas", "10 STOP"),
        ("other.script", "text"),
        ("other.sym", "a EQU 1"),
    ] {
        desk.write(name, text);
    }
    desk.make_tape("other", "10 STOP");
    desk.write("project/code.bas", "#! code ../other.bas 40000\n10 STOP");
    desk.write("project/tape.bas", "#! tape ../other.tap\n10 STOP");
    desk.write("project/inner.script", "include ../other.script");
    let mut ways_out = vec![
        "..".to_string(),
        "new/../..".into(),
        desk.path("").display().to_string(),
    ];
    #[cfg(unix)]
    {
        use std::os::unix::fs::symlink;
        symlink("..", desk.path("project/up")).unwrap();
        symlink("../made.png", desk.path("project/dangling.png")).unwrap();
        ways_out.push("up".into());
    }
    let (mut server, before) = (server(&desk, &[]), desk.names());
    let mut refuses =
        |command: &str| assert_result(&server.ask(script(1, command)), true, "outside the folder");
    for way_out in ways_out {
        for command in [
            "open %/other.bas",
            "open %/other.bas@40000",
            "insert %/other.tap",
            "cartridge %/missing.dck",
            "include %/other.script",
            "symbols %/other.sym",
            "load-memory %/other.bas 40000",
            "expect-memory-file %/other.bas 40000",
            "expect-text %/other.txt",
            "screenshot %/made.png",
            "snapshot %/folder/made.szx",
            "save-memory %/other.bas 0 1",
            "save-script %/made.script",
        ] {
            refuses(&command.replace('%', &way_out));
        }
    }
    for command in ["open code.bas", "open tape.bas", "include inner.script"] {
        refuses(command);
    }
    #[cfg(unix)]
    refuses("screenshot dangling.png");
    assert_result(
        &server.ask(script(1, "open archive:games/a.tap")),
        true,
        "does not use the online archive",
    );
    for arguments in [
        json!({"path": "../other.bas"}),
        json!({"listing": "#! code ../other.bas 40000\n10 STOP"}),
    ] {
        let call = request(
            1,
            "tools/call",
            json!({"name": "run_listing", "arguments": arguments}),
        );
        assert_result(&server.ask(call), true, "outside the folder");
    }
    assert_eq!(desk.names(), before);

    let within = format!(
        "screenshot new/a.png\nsnapshot new/../a.szx\nopen {}",
        desk.path("project/a.szx").display()
    );
    assert_result(&server.ask(script(1, &within)), false, "ok");
    desk.ts2068(&["firmware", "-o", "other.rom"]).succeeded();
    let with_rom = ["mcp", "--rom", "../other.rom"];
    Outcome::of(
        desk.command(BINARY)
            .args(with_rom)
            .current_dir(desk.path("project")),
    )
    .said_once(2, &["outside the folder"]);
}

#[test]
#[ignore = "needs TS2068_MCP_PYTHON"]
fn the_official_python_client_finds_a_bug() {
    let (desk, client) = (Desk::new(), in_project("tests/emulator/mcp_client.py"));
    Outcome::of(
        desk.command(&outside("TS2068_MCP_PYTHON"))
            .args([&client, BINARY]),
    )
    .succeeded();
}
