//! Listings as people write them, and as `list` does.

use crate::support::Desk;

#[test]
fn what_has_broken_other_tokenizers_runs() {
    let listing = "10 CLS: LET free=5: LET tone=2: PRINT free*tone\n\
                   20 LET p1x=4: PRINT p1x\n\
                   30 LET a$=\"b\": PRINT CODE a$-1\n\
                   40 PRINT BIN 101\n\
                   50 DEF FN s(a)=(a+1)*(a-1): PRINT FN s(3)\n\
                   60 PRINT VAL \"SQR 16\"\n\
                   70 ON ERR RESET: DELETE 10,20\n";
    let screen = Desk::new().run_listing(listing, &[], "until \"0 OK, 70:2\"\ntext");
    assert!(screen.starts_with("10\n4\n97\n5\n8\n4\n"), "{screen}");
}

#[test]
fn a_listing_as_saved_by_anyone_gives_the_same_tape() {
    let desk = Desk::new();
    let clean = desk.make_tape(
        "same",
        "10 PRINT \"£1\": GO SUB 30\n20 ON ERR GO TO 10\n30 RETURN\n",
    );
    let pasted = "\u{FEFF}\r\n\u{A0} 30\u{A0}return\r\n\r\n\t10 print “£1” : gosub 30\r\n20 onerr goto 10\r\n\x1A";
    let utf16: Vec<u8> = pasted.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = b"10 PRINT \x93\xA31\x94: GO SUB 30\r20 ON ERR GO TO 10\r30 RETURN";
    for bytes in [pasted.as_bytes(), &utf16, windows] {
        desk.write("same.bas", bytes);
        desk.ts2068(&["tokenize", "same.bas", "-o", "again.tap"])
            .succeeded();
        assert_eq!(desk.read("again.tap"), clean);
    }
}

#[test]
fn list_then_tokenize_gives_the_same_program() {
    let desk = Desk::new();
    let original = desk.convert("abashi", "original.tap");
    desk.run(&["abashi"], "wait 1\nsnapshot game.szx")
        .succeeded();
    for source in ["original.tap", "game.szx"] {
        let listing = desk.ts2068(&["list", source]).succeeded();
        assert_eq!(desk.make_tape("again", &listing)[21..], original[21..]);
    }
}

#[test]
fn all_mistakes_come_in_one_run() {
    let desk = Desk::new();
    desk.write("bad.bas", "10 PRINT \"a\n20 CLS\n20 STOP\n");
    let outcome = desk.ts2068(&["tokenize", "bad.bas", "-o", "bad.tap"]);
    let wanted = "ts2068: bad.bas:1:10: this string has no closing quote\n    10 PRINT \"a\n             ^\n\
                  ts2068: bad.bas:3:1: line 20 is already in row 2\n    20 STOP\n    ^\n";
    assert_eq!((outcome.status, outcome.messages.as_str()), (2, wanted));
    assert!(!desk.path("bad.tap").exists());
}
