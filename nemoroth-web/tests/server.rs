//! The server's guards and limits, each test with a server of its own on loopback.
#![cfg(feature = "server")]

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread;
use std::time::Duration;

use nemoroth_web::Server;

fn start() -> SocketAddr {
    let mut server = Server::bind(([127, 0, 0, 1], 0).into()).unwrap();
    server.allow_host("study.test");
    let address = server.address();
    thread::spawn(move || server.run());
    address
}

fn send(server: SocketAddr, request: &str, headers: &str, body: &str) -> TcpStream {
    let mut stream = TcpStream::connect(server).unwrap();
    let length = body.len();
    let head = format!("{request} HTTP/1.1\r\n{headers}\r\nContent-Length: {length}");
    stream.write_all(format!("{head}\r\nConnection: close\r\n\r\n{body}").as_bytes()).unwrap();
    stream
}

struct Reply {
    status: u16,
    /// All of it, from the status line on.
    answer: String,
}

fn ask(server: SocketAddr, request: &str, headers: &str, body: &str) -> Reply {
    let mut answer = String::new();
    send(server, request, headers, body).read_to_string(&mut answer).unwrap();
    Reply { status: answer[9..12].parse().unwrap(), answer }
}

const LOCAL: &str = "Host: localhost";

#[test]
fn only_its_own_host_and_origin_are_answered() {
    let server = start();
    for (headers, status) in [
        ("Host: 127.0.0.1:1", 200),
        ("Host: [::1]:1", 200),
        ("Host: LOCALHOST:1\r\nOrigin: http://localhost:1", 200),
        ("Host: study.test", 200),
        ("Host: other.test", 403),
        ("Host: localhost.other.test", 403),
        ("Host: other.test@localhost", 403),
        ("Host: 192.0.2.1", 403),
        ("Accept: */*", 403),
        ("Host: localhost:1\r\nOrigin: http://localhost:2", 403),
        ("Host: localhost\r\nOrigin: http://other.test", 403),
        ("Host: localhost\r\nOrigin: null", 403),
    ] {
        assert_eq!(ask(server, "POST /api/v1/position", headers, "{}").status, status, "{headers}");
        assert_eq!(ask(server, "GET /", headers, "").status, status, "{headers}");
    }
}

#[test]
fn bad_requests_get_a_status_and_a_message() {
    let server = start();
    let too_long = " ".repeat((8 << 20) + 1);
    for (request, body, status, cause) in [
        ("GET /nowhere", "", 404, "no such page"),
        ("GET /static/../Cargo.toml", "", 404, "no such page"),
        ("POST /", "", 405, "GET"),
        ("GET /api/v1/position", "", 405, "POST"),
        ("POST /api/v1/nothing", "", 404, "no such call"),
        ("POST /api/v1/%ff", "", 404, "no such call"),
        ("POST /api/v1/analyse", "{", 400, "bad JSON"),
        ("POST /api/v1/read", &too_long, 413, "at most 8 MiB"),
    ] {
        let Reply { status: got, answer } = ask(server, request, LOCAL, body);
        assert_eq!(got, status, "{answer}");
        assert!(answer.contains(r#"{"error":{"code":"#) && answer.contains(cause), "{answer}");
    }
}

#[test]
fn a_wrong_method_is_told_the_right_ones() {
    let server = start();
    for (request, allowed) in [
        ("GET /api/v1/position", "POST"),
        ("POST /", "GET, HEAD"),
        ("PUT /static/shell.js", "GET, HEAD"),
    ] {
        let Reply { status, answer } = ask(server, request, LOCAL, "");
        assert!(status == 405 && answer.contains(&format!("allow: {allowed}\r\n")), "{answer}");
    }
}

/// The answer to some bytes, read until the server closes the connection.
fn answer_to(server: SocketAddr, sent: &str) -> String {
    let mut stream = TcpStream::connect(server).unwrap();
    // This only keeps a failing test from hanging.
    stream.set_read_timeout(Some(Duration::from_secs(300))).unwrap();
    stream.write_all(sent.as_bytes()).unwrap();
    std::io::read_to_string(stream).unwrap()
}

#[test]
fn a_chunked_body_is_read_or_called_malformed() {
    let server = start();
    let head = "POST /api/v1/position HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\
                Transfer-Encoding: chunked\r\n\r\n";
    for (chunks, status) in [("2\r\n{}\r\n0\r\n\r\n", "200"), ("two\r\n{}\r\n0\r\n\r\n", "400")] {
        assert_eq!(&answer_to(server, &format!("{head}{chunks}"))[9..12], status);
    }
}

#[test]
fn headers_that_never_end_lose_their_connection() {
    let server = start();
    thread::scope(|scope| {
        for sent in ["", "GET / HTTP/1.1\r\nHost: loc"] {
            scope.spawn(move || assert_eq!(answer_to(server, sent), ""));
        }
    });
}

#[test]
fn a_mistyped_address_leads_to_a_page() {
    let server = start();
    let Reply { status, answer } = ask(server, "GET /analysis/?v=1", LOCAL, "");
    assert!(status == 308 && answer.contains("location: /analysis?v=1\r\n"), "{answer}");
    let Reply { status, answer } =
        ask(server, "GET /analyse", "Host: localhost\r\nAccept: text/html", "");
    assert!(status == 404 && answer.contains(r#"<a href="/">"#), "{answer}");
}

#[test]
fn pages_come_with_their_artwork_and_a_content_policy() {
    let server = start();
    let page = ask(server, "GET /analysis", LOCAL, "").answer;
    assert!(page.contains("content-security-policy: default-src 'self'"));
    assert!(page.contains(r#"id="nemoroth-piece-dL""#) && !page.contains("{{"));
    assert!(
        ask(server, "GET /static/analysis/main.js", LOCAL, "").answer.contains("text/javascript")
    );
}

#[test]
fn moves_are_answered_during_searches_and_a_dropped_search_frees_its_place() {
    let server = start();
    let searches = [(); 4].map(|()| {
        let mut stream = send(server, "POST /api/v1/analyse", LOCAL, r#"{"seconds": 120}"#);
        stream.read_exact(&mut [0]).unwrap();
        stream
    });
    assert_eq!(ask(server, "POST /api/v1/move", LOCAL, r#"{"move": "Bd3"}"#).status, 200);
    drop(searches);
    let Reply { status, answer } = ask(server, "POST /api/v1/analyse", LOCAL, r#"{"depth": 2}"#);
    assert_eq!(status, 200);
    assert!(answer.contains(r#"{"progress":{"#) && answer.contains(r#"{"result":{"#), "{answer}");
}
