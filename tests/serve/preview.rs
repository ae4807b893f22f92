//! A running preview, and just enough of an HTTP client.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStdout, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::Folder;

pub const WELLS: &str = include_str!("wells.toml");
pub const WELL: &str = include_str!("well.svg");
/// Only a test that has already failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub fn wells() -> Folder {
    let folder = Folder::new();
    folder.write("wells/wells.toml", WELLS).write("wells/well.svg", WELL);
    folder
}

pub struct Preview {
    child: Child,
    printed: Lines<BufReader<ChildStdout>>,
    pub port: u16,
    pub key: String,
}

pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

impl Reply {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_else(|why| panic!("{why}: {}", self.text()))
    }
}

impl Preview {
    pub fn start(folder: &Folder, arguments: &[&str]) -> Self {
        Self::run(folder, "serve", arguments)
    }

    pub fn studio(folder: &Folder, arguments: &[&str]) -> Self {
        let mut studio = Self::run(folder, "studio", arguments);
        studio.key = studio.line("Edit at").split_once("#key=").unwrap().1.into();
        studio
    }

    fn run(folder: &Folder, command: &str, arguments: &[&str]) -> Self {
        let mut command = folder.command(&[&[command, "--port", "0"], arguments].concat());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let printed = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut preview = Self { child, printed, port: 0, key: String::new() };
        let line = preview.line("Preview at http://127.0.0.1:");
        preview.port = line.rsplit(':').next().unwrap().trim_end_matches('/').parse().unwrap();
        preview
    }

    /// The next line of output that starts like this.
    pub fn line(&mut self, start: &str) -> String {
        self.printed.by_ref().map(Result::unwrap).find(|line| line.starts_with(start)).unwrap()
    }

    pub fn send(&self, request_line: &str, headers: &str, body: &str) -> Reply {
        self.send_sized(request_line, headers, body.len(), body)
    }

    pub fn send_sized(
        &self,
        request_line: &str,
        headers: &str,
        length: usize,
        body: &str,
    ) -> Reply {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let request = format!(
            "{request_line} HTTP/1.0\r\n{headers}Content-Length: {length}\r\n\
             Connection: close\r\n\r\n{body}"
        );
        stream.write_all(request.as_bytes()).unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let body = bytes.split_off(bytes.windows(4).position(|w| w == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Reply { status: head[9..12].parse().unwrap(), head, body }
    }

    pub fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}\r\n", self.port)
    }

    pub fn get(&self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), &self.host(), "")
    }

    /// A request of the page, with further headers.
    pub fn ask(&self, headers: &str, head: &Value, files: &str) -> Reply {
        let headers = self.host() + "Content-Type: application/x-bastide\r\n" + headers;
        self.send("POST /ask", &headers, &format!("{head}\n{files}"))
    }

    /// The file at an address that the state gives.
    #[track_caller]
    pub fn follow(&self, address: &Value) -> Reply {
        let reply = self.get(address.as_str().unwrap());
        assert_eq!(reply.status, 200, "{address}: {}", reply.text());
        reply
    }

    pub fn state(&self) -> Value {
        self.get("/state.json").json()
    }

    /// Follows the state, as the page does, until it is as wanted.
    #[track_caller]
    pub fn until(&self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let (started, mut state) = (Instant::now(), self.state());
        while !is_wanted(&state) {
            assert!(started.elapsed() < PATIENCE, "{state:#}");
            state = self.get(&format!("/state.json?after={}", state["version"])).json();
        }
        state
    }

    /// The next good state in which a tile's picture is not what it was in `before`.
    #[track_caller]
    pub fn until_redrawn(&self, before: &Value, tile: usize) -> Value {
        self.until(|state| state["ok"] == true && picture(state, tile) != picture(before, tile))
    }
}

pub fn picture(state: &Value, tile: usize) -> &Value {
    &state["build"]["tiles"][tile]["picture"]
}

impl Drop for Preview {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
